(* A hash table specialised to integers. *)
module Table = Hashtbl.Make (struct
  type t = int

  let equal = Int.equal
  let hash key = (key * 0x1E3779B97F4A7C15) lsr 32
end)

let () =
  let seed = ref 1 and total = ref 0 and table = Table.create 16 in
  for i = 0 to int_of_string Sys.argv.(1) - 1 do
    seed := !seed * 48271 mod 2147483647;
    let key = !seed mod 400_000 * 7919 in
    match Table.find_opt table key with
    | Some value ->
        total := !total + value;
        Table.remove table key
    | None -> Table.add table key i
  done;
  Printf.printf "%d %d\n" (Table.length table) !total
