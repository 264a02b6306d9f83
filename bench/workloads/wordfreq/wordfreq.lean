import Std.Data.HashMap

/-! Counting words in the standard hash map. -/
partial def spell (word : String) (rest : UInt32) : String :=
  if rest == 0 then word else spell (word.push (Char.ofUInt8 (97 + rest % 26).toUInt8)) (rest / 26)

def main (args : List String) : IO Unit := do
  let mut seed := 1
  let mut counts : Std.HashMap String Nat := {}
  for i in [0:args.head!.toNat!] do
    seed := seed * 48271 % 2147483647
    counts := counts.alter (spell "w" (seed % (1 + i % 100000)).toUInt32) fun seen => some (seen.getD 0 + 1)
  let letters := counts.fold (fun total word seen => total + seen * word.utf8ByteSize) 0
  let most := counts.fold (fun most _ seen => max most seen) 0
  IO.println s!"{counts.size} {letters} {most}"
