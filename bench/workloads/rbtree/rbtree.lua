-- Okasaki's red-black tree. A node is {red, left, key, value, right}, and a leaf is false.
local function balance_left(left, key, value, right)
  if left[1] then
    local a, b = left[2], left[5]
    if a and a[1] then
      return { true, { false, a[2], a[3], a[4], a[5] }, left[3], left[4], { false, b, key, value, right } }
    elseif b and b[1] then
      return { true, { false, a, left[3], left[4], b[2] }, b[3], b[4], { false, b[5], key, value, right } }
    end
  end
  return { false, left, key, value, right }
end

local function balance_right(left, key, value, right)
  if right[1] then
    local a, b = right[2], right[5]
    if a and a[1] then
      return { true, { false, left, key, value, a[2] }, a[3], a[4], { false, a[5], right[3], right[4], b } }
    elseif b and b[1] then
      return { true, { false, left, key, value, a }, right[3], right[4], { false, b[2], b[3], b[4], b[5] } }
    end
  end
  return { false, left, key, value, right }
end

local function descend(tree, key, value)
  if not tree then return { true, false, key, value, false } end
  local red, k = tree[1], tree[3]
  if key < k then
    local left = descend(tree[2], key, value)
    if red then return { true, left, k, tree[4], tree[5] } end
    return balance_left(left, k, tree[4], tree[5])
  elseif key > k then
    local right = descend(tree[5], key, value)
    if red then return { true, tree[2], k, tree[4], right } end
    return balance_right(tree[2], k, tree[4], right)
  end
  return { red, tree[2], key, value, tree[5] }
end

local function weigh(tree, depth)
  if not tree then return 0 end
  return weigh(tree[2], depth + 1) + tree[4] * depth + weigh(tree[5], depth + 1)
end

local seed = 1
for _ = 1, tonumber(arg[1]) do
  local tree = false
  for i = 0, 49999 do
    seed = seed * 48271 % 2147483647
    tree = descend(tree, seed % 1000000, i)
    tree[1] = false
  end
  print(weigh(tree, 1))
end
