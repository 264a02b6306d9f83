-- Heapsort of an array, counted from 1.
local function sift(xs, root, last)
  local child = 2 * root
  while child <= last do
    if child < last and xs[child] < xs[child + 1] then child = child + 1 end
    local above, below = xs[root], xs[child]
    if above >= below then return end
    xs[root], xs[child] = below, above
    root, child = child, 2 * child
  end
end

local n, seed, hash, xs = tonumber(arg[1]), 1, 0, {}
for i = 1, n do
  seed = seed * 48271 % 2147483647
  xs[i] = seed
end
for root = n // 2, 1, -1 do
  sift(xs, root, n)
end
for last = n, 2, -1 do
  xs[1], xs[last] = xs[last], xs[1]
  sift(xs, 1, last - 1)
end
for i = 1, n do
  hash = (hash * 31 + xs[i]) % 1000000007
end
print(hash)
