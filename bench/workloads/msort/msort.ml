(* Merge sort of a linked list. *)
let rec deal list left right = match list with [] -> (left, right) | x :: rest -> deal rest right (x :: left)

let rec merge (a : int list) b =
  match (a, b) with
  | [], rest | rest, [] -> rest
  | x :: xs, y :: ys -> if x <= y then x :: merge xs b else y :: merge a ys

let rec sort = function
  | ([] | [ _ ]) as short -> short
  | list ->
      let left, right = deal list [] [] in
      merge (sort left) (sort right)

let rec weigh place total = function [] -> total | x :: rest -> weigh (place + 1) (total + (place * x)) rest

let () =
  let numbers = List.rev (List.init 2000 (fun i -> i * i)) in
  let total = ref 0 in
  for round = 0 to int_of_string Sys.argv.(1) - 1 do
    total := weigh 1 !total (sort (List.map (fun x -> x * (round + 7) mod 10007) numbers))
  done;
  Printf.printf "%d\n" !total
