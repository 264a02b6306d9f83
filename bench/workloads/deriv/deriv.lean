/-! Symbolic differentiation. -/
inductive Expr
  | num (n : Int)
  | x
  | add (a b : Expr)
  | mul (a b : Expr)
  | pow (a : Expr) (n : Int)
  | ln (a : Expr)
  deriving Inhabited

open Expr

def derive : Expr → Expr
  | num _ => num 0
  | x => num 1
  | add a b => add (derive a) (derive b)
  | mul a b => add (mul (derive a) b) (mul a (derive b))
  | pow a n => mul (mul (num n) (pow a (n - 1))) (derive a)
  | ln a => mul (derive a) (pow a (-1))

partial def plus : Expr → Expr → Expr
  | num m, num n => num (m + n)
  | a, b@(num _) => plus b a
  | a@(num m), b => if m == 0 then b else add a b
  | add p q, b => plus p (plus q b)
  | a, b => add a b

partial def times : Expr → Expr → Expr
  | num m, num n => num (m * n)
  | a, b@(num _) => times b a
  | a@(num m), b =>
    if m == 0 then a
    else if m == 1 then b
    else match b with
      | mul (num n) rest => times (num (m * n)) rest
      | _ => mul a b
  | mul p q, b => times p (times q b)
  | a, b => mul a b

def simplify : Expr → Expr
  | add a b => plus (simplify a) (simplify b)
  | mul a b => times (simplify a) (simplify b)
  | pow a n => if n == 0 then num 1 else if n == 1 then simplify a else pow (simplify a) n
  | ln a => ln (simplify a)
  | e => e

def size : Expr → UInt64
  | add a b | mul a b => 1 + size a + size b
  | pow a _ | ln a => 1 + size a
  | _ => 1

def main (args : List String) : IO Unit := do
  for round in [0:args.head!.toNat!] do
    let inner := add (pow x (2 + round % 3)) (num (round + 1))
    let mut e := mul (ln inner) (pow (add x (ln x)) 3)
    for _ in [0:7] do
      e := simplify (derive e)
    IO.println (size e)
