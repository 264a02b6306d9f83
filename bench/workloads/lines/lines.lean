/-! Line-by-line IO. -/
def digits (text : String) : Nat :=
  text.foldl (fun n c => if c.isDigit then 10 * n + (c.toNat - 48) else n) 0

def main : IO Unit := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  let mut total := 0
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    match line.splitToList (· == ',') with
    | [id, name, quantity, price] =>
      let cost := digits quantity * digits price
      output.putStr s!"{name} #{id}: {cost}\n"
      total := total + cost
    | _ => throw (IO.userError s!"bad record: {line}")
  output.putStrLn s!"total {total}"
