/-! Merge sort of a linked list, reusing its cells. -/
def deal : List Nat → List Nat → List Nat → List Nat × List Nat
  | [], left, right => (left, right)
  | x :: rest, left, right => deal rest right (x :: left)

partial def merge : List Nat → List Nat → List Nat
  | [], b => b
  | a, [] => a
  | a@(x :: xs), b@(y :: ys) => if x ≤ y then x :: merge xs b else y :: merge a ys

partial def sort : List Nat → List Nat
  | [] => []
  | short@([_]) => short
  | list =>
    let (left, right) := deal list [] []
    merge (sort left) (sort right)

def weigh (place total : Nat) : List Nat → Nat
  | [] => total
  | x :: rest => weigh (place + 1) (total + place * x) rest

def main (args : List String) : IO Unit := do
  let numbers := (List.range 2000).foldl (fun list i => i * i :: list) []
  let mut total := 0
  for round in [0:args.head!.toNat!] do
    total := weigh 1 total (sort (numbers.map (· * (round + 7) % 10007)))
  IO.println total
