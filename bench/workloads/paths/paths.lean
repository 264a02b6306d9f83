/-! Floyd and Warshall's algorithm. `modify` hands each row over unshared. -/
def relax (row : Array UInt32) (onward : @& Array UInt32) (firstLeg : UInt32) (j : Nat := 0) : Array UInt32 :=
  if h : j < onward.size then
    let through := firstLeg + onward[j]
    relax (if through < row[j]! then row.set! j through else row) onward firstLeg (j + 1)
  else row

def main (args : List String) : IO Unit := do
  let n := args.head!.toNat!
  let mut seed := 1
  let mut distance : Array (Array UInt32) := #[]
  for i in [0:n] do
    let mut row := Array.emptyWithCapacity n
    for j in [0:n] do
      seed := seed * 48271 % 2147483647
      row := row.push (if i == j then 0 else (1 + seed % 10000).toUInt32)
    distance := distance.push row
  for k in [0:n] do
    let onward := distance[k]!
    for i in [0:n] do
      distance := distance.modify i fun row => relax row onward row[k]!
  IO.println (distance.foldl (fun total row => row.foldl (· + ·.toNat) total) 0)
