-- Binary trees. A leaf is false.
local function build(depth, salt)
  if depth == 0 then return salt >= 0 and { false, false } end
  return { build(depth - 1, salt), build(depth - 1, salt + 1) }
end

local function nodes(tree)
  if not tree then return 0 end
  return 1 + nodes(tree[1]) + nodes(tree[2])
end

local deepest = tonumber(arg[1])
print("stretch " .. nodes(build(deepest + 1, 0)))
local kept = build(deepest, 0)
for depth = 4, deepest, 2 do
  local trees, total = 1 << (deepest - depth + 4), 0
  for i = 0, trees - 1 do
    total = total + nodes(build(depth, i))
  end
  print(trees .. " of depth " .. depth .. " " .. total)
end
print("kept " .. nodes(kept))
