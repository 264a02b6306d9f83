(* Build, split, join and replace. The standard library splits at one character only. *)
let rec matches text at part i = i = String.length part || (text.[at + i] = part.[i] && matches text at part (i + 1))

let split text separator =
  let width = String.length separator and first = separator.[0] in
  let rec scan start at parts =
    if at + width > String.length text then List.rev (String.sub text start (String.length text - start) :: parts)
    else if text.[at] = first && matches text at separator 1 then
      scan (at + width) (at + width) (String.sub text start (at - start) :: parts)
    else scan start (at + 1) parts
  in
  scan 0 0 []

(* `string_of_int` goes through C's printf. *)
let rec add_number buffer n =
  if n >= 10 then add_number buffer (n / 10);
  Buffer.add_char buffer (Char.unsafe_chr (48 + (n mod 10)))

let shout word = if word.[String.length word - 1] = '7' then String.uppercase_ascii word else word

let () =
  let seed = ref 1 and bytes = ref 0 and shouted = ref 0 in
  for _ = 1 to int_of_string Sys.argv.(1) do
    let text = Buffer.create 16 in
    Buffer.add_string text "start";
    for _ = 1 to 2000 do
      seed := !seed * 48271 mod 2147483647;
      Buffer.add_string text " item";
      add_number text (!seed mod 100_000)
    done;
    let words = List.map shout (String.split_on_char ' ' (Buffer.contents text)) in
    let joined = String.concat "#" (split (String.concat ", " words) "item1") in
    bytes := !bytes + String.length joined;
    shouted := !shouted + List.length (split joined "ITEM") - 1
  done;
  Printf.printf "%d %d\n" !bytes !shouted
