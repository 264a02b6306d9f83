/-! Three queries over an array of records, as folds with unboxed totals. -/
structure Order where
  customer : String
  region : Int64
  quantity : Int64
  price : Int64

def revenue (orders : Array Order) (region : Int64) : Int64 :=
  orders.foldl (fun total o => if o.region == region then total + o.quantity * o.price else total) 0

def jumps (orders : Array Order) (gap : Int64) (i : Nat := 0) (count : Int64 := 0) : Int64 :=
  if h : i + 1 < orders.size then
    jumps orders gap (i + 1) (if orders[i + 1].price - orders[i].price > gap then count + 1 else count)
  else count

def bulkScore (orders : Array Order) (least : Int64) (i : Nat := 0) (total : UInt64 := 0) : UInt64 :=
  if h : i < orders.size then
    let o := orders[i]
    bulkScore orders least (i + 1)
      (if o.quantity ≥ least then total + i.toUInt64 * o.customer.utf8ByteSize.toUInt64 else total)
  else total

def main (args : List String) : IO Unit := do
  let mut seed := 1
  let mut orders : Array Order := #[]
  for _ in [0:20000] do
    seed := seed * 48271 % 2147483647
    orders := orders.push ⟨s!"c{seed % 5003}", (seed % 7).toInt64, (seed % 19).toInt64, (seed % 997).toInt64⟩
  let mut total : Int64 := 0
  for i in [0:args.head!.toNat!] do
    let round := i.toInt64
    total := total + revenue orders (round % 7) + jumps orders (round % 500) + (bulkScore orders (round % 19)).toInt64
  IO.println total
