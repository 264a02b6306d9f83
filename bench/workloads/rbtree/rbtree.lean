/-! Okasaki's red-black tree. Balancing takes a whole node: inlined into `descend`, it loses the in-place reuse. -/
inductive Color | red | black

inductive Tree
  | leaf
  | node (color : Color) (left : Tree) (key value : Nat) (right : Tree)

open Color Tree

@[noinline] def balanceLeft : Tree → Tree
  | node black (node red (node red a xk xv b) yk yv c) zk zv d
  | node black (node red a xk xv (node red b yk yv c)) zk zv d =>
    node red (node black a xk xv b) yk yv (node black c zk zv d)
  | tree => tree

@[noinline] def balanceRight : Tree → Tree
  | node black a xk xv (node red (node red b yk yv c) zk zv d)
  | node black a xk xv (node red b yk yv (node red c zk zv d)) =>
    node red (node black a xk xv b) yk yv (node black c zk zv d)
  | tree => tree

def descend (tree : Tree) (key value : Nat) : Tree :=
  match tree with
  | leaf => node red leaf key value leaf
  | node color left k v right =>
    if key < k then balanceLeft (node color (descend left key value) k v right)
    else if key > k then balanceRight (node color left k v (descend right key value))
    else node color left key value right

def Tree.insert (tree : Tree) (key value : Nat) : Tree :=
  match descend tree key value with
  | node _ left k v right => node black left k v right
  | leaf => leaf

def weigh : Tree → Nat → Nat
  | leaf, _ => 0
  | node _ left _ value right, depth => weigh left (depth + 1) + value * depth + weigh right (depth + 1)

def main (args : List String) : IO Unit := do
  let mut seed := 1
  for _ in [0:args.head!.toNat!] do
    let mut tree := leaf
    for i in [0:50000] do
      seed := seed * 48271 % 2147483647
      tree := tree.insert (seed % 1000000) i
    IO.println (weigh tree 1)
