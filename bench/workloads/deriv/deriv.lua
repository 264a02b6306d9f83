-- Symbolic differentiation. A term is {kind, a, b}.
local NUM <const> = 1
local VAR <const> = 2
local ADD <const> = 3
local MUL <const> = 4
local POW <const> = 5
local LN <const> = 6
local zero, one, x = { NUM, 0 }, { NUM, 1 }, { VAR }

local function derive(e)
  local kind, a, b = e[1], e[2], e[3]
  if kind == MUL then return { ADD, { MUL, derive(a), b }, { MUL, a, derive(b) } } end
  if kind == ADD then return { ADD, derive(a), derive(b) } end
  if kind == NUM then return zero end
  if kind == VAR then return one end
  if kind == POW then return { MUL, { MUL, { NUM, b }, { POW, a, b - 1 } }, derive(a) } end
  return { MUL, derive(a), { POW, a, -1 } }
end

local function add(a, b)
  local kind = a[1]
  if b[1] == NUM then
    if kind == NUM then return { NUM, a[2] + b[2] } end
    return add(b, a)
  end
  if kind == NUM and a[2] == 0 then return b end
  if kind == ADD then return add(a[2], add(a[3], b)) end
  return { ADD, a, b }
end

local function mul(a, b)
  local kind = a[1]
  if b[1] == NUM then
    if kind == NUM then return { NUM, a[2] * b[2] } end
    return mul(b, a)
  end
  if kind == NUM then
    local m = a[2]
    if m == 0 then return a end
    if m == 1 then return b end
    if b[1] == MUL and b[2][1] == NUM then return mul({ NUM, m * b[2][2] }, b[3]) end
  elseif kind == MUL then
    return mul(a[2], mul(a[3], b))
  end
  return { MUL, a, b }
end

local function simplify(e)
  local kind = e[1]
  if kind == MUL then return mul(simplify(e[2]), simplify(e[3])) end
  if kind == ADD then return add(simplify(e[2]), simplify(e[3])) end
  if kind == POW then
    local n = e[3]
    if n == 0 then return one end
    if n == 1 then return simplify(e[2]) end
    return { POW, simplify(e[2]), n }
  end
  if kind == LN then return { LN, simplify(e[2]) } end
  return e
end

local function size(e)
  local kind = e[1]
  if kind <= VAR then return 1 end
  if kind <= MUL then return 1 + size(e[2]) + size(e[3]) end
  return 1 + size(e[2])
end

for round = 0, tonumber(arg[1]) - 1 do
  local inner = { ADD, { POW, x, 2 + round % 3 }, { NUM, round + 1 } }
  local e = { MUL, { LN, inner }, { POW, { ADD, x, { LN, x } }, 3 } }
  for _ = 1, 7 do
    e = simplify(derive(e))
  end
  print(size(e))
end
