(* Symbolic differentiation. *)
type expr = Num of int | X | Add of expr * expr | Mul of expr * expr | Pow of expr * int | Ln of expr

let rec derive = function
  | Num _ -> Num 0
  | X -> Num 1
  | Add (a, b) -> Add (derive a, derive b)
  | Mul (a, b) -> Add (Mul (derive a, b), Mul (a, derive b))
  | Pow (a, n) -> Mul (Mul (Num n, Pow (a, n - 1)), derive a)
  | Ln a -> Mul (derive a, Pow (a, -1))

let rec add a b =
  match (a, b) with
  | Num m, Num n -> Num (m + n)
  | _, Num _ -> add b a
  | Num 0, _ -> b
  | Add (x, y), _ -> add x (add y b)
  | _ -> Add (a, b)

let rec mul a b =
  match (a, b) with
  | Num m, Num n -> Num (m * n)
  | _, Num _ -> mul b a
  | Num 0, _ -> a
  | Num 1, _ -> b
  | Num m, Mul (Num n, rest) -> mul (Num (m * n)) rest
  | Mul (x, y), _ -> mul x (mul y b)
  | _ -> Mul (a, b)

let rec simplify = function
  | Add (a, b) -> add (simplify a) (simplify b)
  | Mul (a, b) -> mul (simplify a) (simplify b)
  | Pow (_, 0) -> Num 1
  | Pow (a, 1) -> simplify a
  | Pow (a, n) -> Pow (simplify a, n)
  | Ln a -> Ln (simplify a)
  | e -> e

let rec size = function
  | Add (a, b) | Mul (a, b) -> 1 + size a + size b
  | Pow (a, _) | Ln a -> 1 + size a
  | _ -> 1

let () =
  for round = 0 to int_of_string Sys.argv.(1) - 1 do
    let inner = Add (Pow (X, 2 + (round mod 3)), Num (round + 1)) in
    let e = ref (Mul (Ln inner, Pow (Add (X, Ln X), 3))) in
    for _ = 1 to 7 do
      e := simplify (derive !e)
    done;
    Printf.printf "%d\n" (size !e)
  done
