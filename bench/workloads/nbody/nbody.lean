/-! Five bodies under gravity, in one `FloatArray`: x, y, z, vx, vy, vz and mass for each. -/
@[inline] def square (x y z : Float) : Float := x * x + y * y + z * z

@[inline] def move (s : FloatArray) (v : Nat) (dx dy dz scale : Float) : FloatArray :=
  let s := s.set! v (s[v]! + dx * scale)
  let s := s.set! (v + 1) (s[v + 1]! + dy * scale)
  s.set! (v + 2) (s[v + 2]! + dz * scale)

partial def advance (s : FloatArray) (dt : Float) (a b : Nat) : FloatArray :=
  if b < s.size then
    let dx := s[a]! - s[b]!
    let dy := s[a + 1]! - s[b + 1]!
    let dz := s[a + 2]! - s[b + 2]!
    let squared := square dx dy dz
    let pull := dt / (squared * squared.sqrt)
    let s := move s (a + 3) dx dy dz (-(s[b + 6]! * pull))
    advance (move s (b + 3) dx dy dz (s[a + 6]! * pull)) dt a (b + 7)
  else if a < s.size then advance (move s a s[a + 3]! s[a + 4]! s[a + 5]! dt) dt (a + 7) (a + 14)
  else s

def timeStep : Float := 0.01

def main (args : List String) : IO Unit := do
  let mut s : FloatArray := ⟨#[0, 0, 0, 0, 0, 0, 40]⟩
  for i in [1:5] do
    let radius := 5 * i.toFloat
    s := [radius, 0, 0.1, 0, (40 / radius).sqrt, 0, 0.002].foldl FloatArray.push s
  for _ in [0:args.head!.toNat!] do
    s := advance s timeStep 0 7
  for a in [0:35:7] do
    IO.println (square s[a]! s[a + 1]! s[a + 2]!)
