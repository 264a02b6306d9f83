(* Counting words in a hash table specialised to strings. *)
module Table = Hashtbl.Make (struct
  type t = string

  let equal = String.equal
  let hash = Hashtbl.hash
end)

let spell buffer number =
  Buffer.clear buffer;
  Buffer.add_char buffer 'w';
  let rest = ref number in
  while !rest > 0 do
    Buffer.add_char buffer (Char.unsafe_chr (97 + (!rest mod 26)));
    rest := !rest / 26
  done;
  Buffer.contents buffer

let () =
  let seed = ref 1 and counts = Table.create 16 and buffer = Buffer.create 16 in
  for i = 0 to int_of_string Sys.argv.(1) - 1 do
    seed := !seed * 48271 mod 2147483647;
    let word = spell buffer (!seed mod (1 + (i mod 100_000))) in
    match Table.find_opt counts word with Some seen -> incr seen | None -> Table.add counts word (ref 1)
  done;
  let letters = Table.fold (fun word seen total -> total + (!seen * String.length word)) counts 0 in
  let most = Table.fold (fun _ seen most -> Int.max most !seen) counts 0 in
  Printf.printf "%d %d %d\n" (Table.length counts) letters most
