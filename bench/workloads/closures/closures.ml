(* A lambda term compiled to closures. *)
type term =
  | Lit of int
  | Var of int
  | Lam of term
  | App of term * term
  | Add of term * term
  | IfLess of term * term * term * term

type value = Number of int | Function of (value -> value)

let rec lookup env index =
  match env with
  | [] -> failwith "unbound variable"
  | value :: outer -> if index = 0 then value else lookup outer (index - 1)

let[@inline] number = function Number n -> n | Function _ -> failwith "not a number"

let rec compile = function
  | Lit n ->
      let value = Number n in
      fun _ -> value
  | Var index -> fun env -> lookup env index
  | Lam inner ->
      let run = compile inner in
      fun env -> Function (fun x -> run (x :: env))
  | App (f, x) -> (
      let callee = compile f and argument = compile x in
      fun env -> match callee env with Function call -> call (argument env) | Number _ -> failwith "not a function")
  | Add (a, b) ->
      let left = compile a and right = compile b in
      fun env -> Number (number (left env) + number (right env))
  | IfLess (a, b, c, d) ->
      let left = compile a and right = compile b and yes = compile c and no = compile d in
      fun env -> if number (left env) < number (right env) then yes env else no env

let () =
  let call_self offset = App (App (Var 1, Var 1), Add (Var 0, Lit offset)) in
  let fib = Lam (Lam (IfLess (Var 0, Lit 2, Var 0, Add (call_self (-1), call_self (-2))))) in
  Printf.printf "%d\n" (number (compile (App (App (fib, fib), Lit (int_of_string Sys.argv.(1)))) []))
