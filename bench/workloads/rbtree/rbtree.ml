(* Okasaki's red-black tree. *)
type color = Red | Black
type tree = Leaf | Node of color * tree * int * int * tree

let[@inline] balance_left color left key value right =
  match (color, left) with
  | Black, Node (Red, Node (Red, a, xk, xv, b), yk, yv, c)
  | Black, Node (Red, a, xk, xv, Node (Red, b, yk, yv, c)) ->
      Node (Red, Node (Black, a, xk, xv, b), yk, yv, Node (Black, c, key, value, right))
  | _ -> Node (color, left, key, value, right)

let[@inline] balance_right color left key value right =
  match (color, right) with
  | Black, Node (Red, Node (Red, b, yk, yv, c), zk, zv, d)
  | Black, Node (Red, b, yk, yv, Node (Red, c, zk, zv, d)) ->
      Node (Red, Node (Black, left, key, value, b), yk, yv, Node (Black, c, zk, zv, d))
  | _ -> Node (color, left, key, value, right)

let rec descend tree (key : int) value =
  match tree with
  | Leaf -> Node (Red, Leaf, key, value, Leaf)
  | Node (color, left, k, v, right) ->
      if key < k then balance_left color (descend left key value) k v right
      else if key > k then balance_right color left k v (descend right key value)
      else Node (color, left, key, value, right)

let insert tree key value =
  match descend tree key value with
  | Node (Red, left, k, v, right) -> Node (Black, left, k, v, right)
  | black -> black

let rec weigh tree depth =
  match tree with
  | Leaf -> 0
  | Node (_, left, _, value, right) -> weigh left (depth + 1) + (value * depth) + weigh right (depth + 1)

let () =
  let seed = ref 1 in
  for _ = 1 to int_of_string Sys.argv.(1) do
    let tree = ref Leaf in
    for i = 0 to 49_999 do
      seed := !seed * 48271 mod 2147483647;
      tree := insert !tree (!seed mod 1_000_000) i
    done;
    Printf.printf "%d\n" (weigh !tree 1)
  done
