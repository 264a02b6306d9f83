(* Three queries over an array of records. They are loops, because ocamlopt does not fuse `Seq`. *)
type order = { customer : string; region : int; quantity : int; price : int }

let revenue orders region =
  let total = ref 0 in
  for i = 0 to Array.length orders - 1 do
    let o = orders.(i) in
    if o.region = region then total := !total + (o.quantity * o.price)
  done;
  !total

let jumps orders gap =
  let count = ref 0 in
  for i = 1 to Array.length orders - 1 do
    if orders.(i).price - orders.(i - 1).price > gap then incr count
  done;
  !count

let bulk_score orders least =
  let total = ref 0 in
  for i = 0 to Array.length orders - 1 do
    let o = orders.(i) in
    if o.quantity >= least then total := !total + (i * String.length o.customer)
  done;
  !total

let () =
  let seed = ref 1 and total = ref 0 in
  let orders =
    Array.init 20_000 (fun _ ->
        seed := !seed * 48271 mod 2147483647;
        let customer = "c" ^ string_of_int (!seed mod 5003) in
        { customer; region = !seed mod 7; quantity = !seed mod 19; price = !seed mod 997 })
  in
  for round = 0 to int_of_string Sys.argv.(1) - 1 do
    total := !total + revenue orders (round mod 7) + jumps orders (round mod 500) + bulk_score orders (round mod 19)
  done;
  Printf.printf "%d\n" !total
