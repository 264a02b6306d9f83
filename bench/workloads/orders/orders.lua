-- Three queries over an array of records, each one loop.
local function revenue(orders, region)
  local total = 0
  for i = 1, #orders do
    local o = orders[i]
    if o.region == region then total = total + o.quantity * o.price end
  end
  return total
end

local function jumps(orders, gap)
  local count = 0
  for i = 2, #orders do
    if orders[i].price - orders[i - 1].price > gap then count = count + 1 end
  end
  return count
end

local function bulk_score(orders, least)
  local total = 0
  for i = 1, #orders do
    local o = orders[i]
    if o.quantity >= least then total = total + (i - 1) * #o.customer end
  end
  return total
end

local seed, total, orders = 1, 0, {}
for i = 1, 20000 do
  seed = seed * 48271 % 2147483647
  orders[i] = { customer = "c" .. seed % 5003, region = seed % 7, quantity = seed % 19, price = seed % 997 }
end
for round = 0, tonumber(arg[1]) - 1 do
  total = total + revenue(orders, round % 7) + jumps(orders, round % 500) + bulk_score(orders, round % 19)
end
print(total)
