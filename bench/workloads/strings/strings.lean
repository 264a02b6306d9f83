/-! Build, split, join and replace. Searching bytes is several times as fast as the library's `split` and `replace`. -/
@[inline] def byteAt (s : String) (i : Nat) : UInt8 :=
  if h : (⟨i⟩ : String.Pos.Raw) < s.rawEndPos then s.getUTF8Byte ⟨i⟩ h else 0

partial def holds (text part : @& String) (start i : Nat) : Bool :=
  i == part.utf8ByteSize || (byteAt text (start + i) == byteAt part i && holds text part start (i + 1))

partial def split (text separator : @& String) (start i : Nat := 0) (parts : Array String := #[]) : Array String :=
  if i ≥ text.utf8ByteSize then parts.push (String.Pos.Raw.extract text ⟨start⟩ ⟨i⟩)
  else if byteAt text i == byteAt separator 0 && holds text separator i 1 then
    let next := i + separator.utf8ByteSize
    split text separator next next (parts.push (String.Pos.Raw.extract text ⟨start⟩ ⟨i⟩))
  else split text separator start (i + 1) parts

def join (parts : Array String) (separator : String) : String :=
  parts.foldl (fun text part => text ++ separator ++ part) parts[0]! (start := 1)

def shout (word : String) : String :=
  if byteAt word (word.utf8ByteSize - 1) == '7'.toUInt8 then word.toUpper else word

def main (args : List String) : IO Unit := do
  let mut seed := 1
  let mut bytes := 0
  let mut shouted := 0
  for _ in [0:args.head!.toNat!] do
    let mut text := "start"
    for _ in [0:2000] do
      seed := seed * 48271 % 2147483647
      text := text ++ " item" ++ toString (seed % 100000)
    let joined := join (split (join ((split text " ").map shout) ", ") "item1") "#"
    bytes := bytes + joined.utf8ByteSize
    shouted := shouted + (split joined "ITEM").size - 1
  IO.println s!"{bytes} {shouted}"
