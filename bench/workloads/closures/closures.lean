/-! A lambda term compiled to closures. A type that holds functions of itself must be `unsafe`. -/
inductive Tm
  | lit (n : Int)
  | var (index : Nat)
  | lam (inner : Tm)
  | app (f x : Tm)
  | add (a b : Tm)
  | ifLess (a b yes no : Tm)

unsafe inductive Value
  | number (n : Int)
  | function (call : Value → Value)

unsafe instance : Inhabited Value := ⟨.number 0⟩

/-- The second field stops the compiler from making `compile` a two-argument interpreter. -/
unsafe structure Code where
  run : List Value → Value
  source : Tm

unsafe def lookup : @& List Value → Nat → Value
  | [], _ => panic! "unbound variable"
  | value :: _, 0 => value
  | _ :: outer, index + 1 => lookup outer index

@[inline] unsafe def number : Value → Int
  | .number n => n
  | .function _ => panic! "not a number"

unsafe def compile (term : Tm) : Code :=
  match term with
  | .lit n =>
    let value := Value.number n
    ⟨fun _ => value, term⟩
  | .var index => ⟨fun env => lookup env index, term⟩
  | .lam inner =>
    let ⟨run, _⟩ := compile inner
    ⟨fun env => .function fun x => run (x :: env), term⟩
  | .app f x =>
    let ⟨callee, _⟩ := compile f
    let ⟨argument, _⟩ := compile x
    ⟨fun env => match callee env with
      | .function call => call (argument env)
      | .number _ => panic! "not a function", term⟩
  | .add a b =>
    let ⟨left, _⟩ := compile a
    let ⟨right, _⟩ := compile b
    ⟨fun env => .number (number (left env) + number (right env)), term⟩
  | .ifLess a b c d =>
    let ⟨left, _⟩ := compile a
    let ⟨right, _⟩ := compile b
    let ⟨yes, _⟩ := compile c
    let ⟨no, _⟩ := compile d
    ⟨fun env => if number (left env) < number (right env) then yes env else no env, term⟩

open Tm in
unsafe def main (args : List String) : IO Unit := do
  let callSelf (offset : Int) := app (app (var 1) (var 1)) (add (var 0) (lit offset))
  let fib := lam (lam (ifLess (var 0) (lit 2) (var 0) (add (callSelf (-1)) (callSelf (-2)))))
  IO.println (number ((compile (app (app fib fib) (lit args.head!.toNat!))).run []))
