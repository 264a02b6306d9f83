/-! The library's in-place sort, on records. The order is total, so it need not be stable. -/
structure Player where
  number : UInt64
  score : UInt64

@[inline] def outranks (a b : Player) : Bool :=
  if a.score != b.score then a.score > b.score else a.number < b.number

def main (args : List String) : IO Unit := do
  let mut seed := 1
  for _ in [0:args.head!.toNat!] do
    let mut players : Array Player := Array.emptyWithCapacity 50000
    for number in [0:50000] do
      seed := seed * 48271 % 2147483647
      players := players.push ⟨number.toUInt64, (seed % 10000).toUInt64⟩
    IO.println ((players.qsort outranks).foldl (fun hash p => (hash * 31 + p.number.toNat) % 1000000007) 0)
