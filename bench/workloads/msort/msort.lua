-- Merge sort of a linked list, relinking the cells in place. A list is {head, tail} or false.
local function transform(list, f)
  if not list then return false end
  return { f(list[1]), transform(list[2], f) }
end

local before_first = { 0, false }

local function merge(a, b)
  local last = before_first
  while a and b do
    if a[1] <= b[1] then
      last[2], last, a = a, a, a[2]
    else
      last[2], last, b = b, b, b[2]
    end
  end
  last[2] = a or b
  return before_first[2]
end

local function sort(list)
  if not list or not list[2] then return list end
  local left, right = false, false
  while list do
    local rest = list[2]
    list[2] = left
    left, right, list = right, list, rest
  end
  return merge(sort(left), sort(right))
end

local numbers, total = false, 0
for i = 0, 1999 do
  numbers = { i * i, numbers }
end
for round = 0, tonumber(arg[1]) - 1 do
  local list, place = sort(transform(numbers, function(x) return x * (round + 7) % 10007 end)), 1
  while list do
    total, place, list = total + place * list[1], place + 1, list[2]
  end
end
print(total)
