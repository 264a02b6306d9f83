-- Every placement of n queens, as lists that share their tails. A list is {head, tail} or false.
local function is_safe(column, placed)
  local distance = 1
  while placed do
    local other = placed[1]
    if column == other or column == other + distance or column == other - distance then return false end
    placed, distance = placed[2], distance + 1
  end
  return true
end

local function extend(n, todo)
  local done = false
  while todo do
    local board = todo[1]
    for column = 0, n - 1 do
      if is_safe(column, board) then done = { { column, board }, done } end
    end
    todo = todo[2]
  end
  return done
end

local n, boards, count = tonumber(arg[1]), { false, false }, 0
for _ = 1, n do
  boards = extend(n, boards)
end
while boards do
  boards, count = boards[2], count + 1
end
print(count)
