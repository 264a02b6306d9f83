/-! Binary trees. -/
inductive Tree
  | leaf
  | node (left right : Tree)
  deriving Inhabited

partial def build (depth salt : Int64) : Tree :=
  if depth != 0 then .node (build (depth - 1) salt) (build (depth - 1) (salt + 1))
  else if salt < 0 then .leaf
  else .node .leaf .leaf

def nodes : Tree → UInt64
  | .leaf => 0
  | .node left right => 1 + nodes left + nodes right

def total (depth : Int64) : Nat → UInt64 → UInt64
  | 0, sum => sum
  | i + 1, sum => total depth i (sum + nodes (build depth i.toInt64))

def main (args : List String) : IO Unit := do
  let deepest := args.head!.toNat!
  IO.println s!"stretch {nodes (build (deepest + 1).toInt64 0)}"
  -- In a reference, so that the compiler cannot delay building it until its use.
  let kept ← IO.mkRef (build deepest.toInt64 0)
  for depth in [4:deepest + 1:2] do
    let trees := 1 <<< (deepest - depth + 4)
    IO.println s!"{trees} of depth {depth} {total depth.toInt64 trees 0}"
  IO.println s!"kept {nodes (← kept.get)}"
