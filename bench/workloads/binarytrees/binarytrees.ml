(* Binary trees. *)
type tree = Leaf | Node of tree * tree

let rec build depth salt =
  if depth > 0 then Node (build (depth - 1) salt, build (depth - 1) (salt + 1))
  else if salt < 0 then Leaf
  else Node (Leaf, Leaf)

let rec nodes = function Leaf -> 0 | Node (left, right) -> 1 + nodes left + nodes right

let () =
  let deepest = int_of_string Sys.argv.(1) in
  Printf.printf "stretch %d\n" (nodes (build (deepest + 1) 0));
  let kept = build deepest 0 in
  for half = 2 to deepest / 2 do
    let depth = 2 * half in
    let trees = 1 lsl (deepest - depth + 4) in
    let total = ref 0 in
    for i = 0 to trees - 1 do
      total := !total + nodes (build depth i)
    done;
    Printf.printf "%d of depth %d %d\n" trees depth !total
  done;
  Printf.printf "kept %d\n" (nodes kept)
