import Std.Data.HashMap

/-! The standard hash map with `Nat` keys, which are not allocated. -/
def main (args : List String) : IO Unit := do
  let mut seed := 1
  let mut total := 0
  let mut table : Std.HashMap Nat Nat := {}
  for i in [0:args.head!.toNat!] do
    seed := seed * 48271 % 2147483647
    let key := seed % 400000 * 7919
    match table[key]? with
    | some value =>
      total := total + value
      table := table.erase key
    | none => table := table.insert key i
  IO.println s!"{table.size} {total}"
