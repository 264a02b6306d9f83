/-! Every placement of n queens, as lists that share their tails. A `UInt32` in a list is not allocated. -/
def isSafe (column distance : UInt32) : @& List UInt32 → Bool
  | [] => true
  | other :: rest =>
    column != other && column != other + distance && column != other - distance
      && isSafe column (distance + 1) rest

partial def place (n column : UInt32) (board : List UInt32) (found : List (List UInt32)) : List (List UInt32) :=
  if column == n then found
  else place n (column + 1) board (if isSafe column 1 board then (column :: board) :: found else found)

def main (args : List String) : IO Unit := do
  let n := args.head!.toNat!
  let mut boards : List (List UInt32) := [[]]
  for _ in [0:n] do
    boards := boards.foldl (fun found board => place n.toUInt32 0 board found) []
  IO.println boards.length
