/-! Heapsort of an unshared array. A `UInt32` in an array is not allocated. -/
partial def sift (xs : Array UInt32) (root stop : Nat) : Array UInt32 :=
  let left := root + root + 1
  if left ≥ stop then xs else
  let child := if left + 1 < stop && xs[left]! < xs[left + 1]! then left + 1 else left
  if xs[root]! < xs[child]! then sift (xs.swapIfInBounds root child) child stop else xs

def main (args : List String) : IO Unit := do
  let n := args.head!.toNat!
  let mut seed := 1
  let mut xs : Array UInt32 := Array.emptyWithCapacity n
  for _ in [0:n] do
    seed := seed * 48271 % 2147483647
    xs := xs.push seed.toUInt32
  for i in [0:n / 2] do
    xs := sift xs (n / 2 - 1 - i) n
  for i in [1:n] do
    xs := sift (xs.swapIfInBounds 0 (n - i)) 0 (n - i)
  IO.println (xs.foldl (fun (hash : UInt64) x => (hash * 31 + x.toUInt64) % 1000000007) 0)
