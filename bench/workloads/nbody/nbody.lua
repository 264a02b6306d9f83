-- Five bodies under gravity, updated in place.
local sqrt = math.sqrt

local function advance(bodies, dt)
  local n = #bodies
  for i = 1, n do
    local a = bodies[i]
    local x, y, z, vx, vy, vz, mass = a.x, a.y, a.z, a.vx, a.vy, a.vz, a.mass
    for j = i + 1, n do
      local b = bodies[j]
      local dx, dy, dz = x - b.x, y - b.y, z - b.z
      local squared = dx * dx + dy * dy + dz * dz
      local pull = dt / (squared * sqrt(squared))
      local on_a, on_b = b.mass * pull, mass * pull
      vx, vy, vz = vx - dx * on_a, vy - dy * on_a, vz - dz * on_a
      b.vx, b.vy, b.vz = b.vx + dx * on_b, b.vy + dy * on_b, b.vz + dz * on_b
    end
    a.vx, a.vy, a.vz = vx, vy, vz
    a.x, a.y, a.z = x + vx * dt, y + vy * dt, z + vz * dt
  end
end

local bodies = { { x = 0.0, y = 0.0, z = 0.0, vx = 0.0, vy = 0.0, vz = 0.0, mass = 40.0 } }
for i = 1, 4 do
  local radius = 5.0 * i
  bodies[i + 1] = { x = radius, y = 0.0, z = 0.1, vx = 0.0, vy = sqrt(40.0 / radius), vz = 0.0, mass = 0.002 }
end
for _ = 1, tonumber(arg[1]) do
  advance(bodies, 0.01)
end
for _, b in ipairs(bodies) do
  print(string.format("%.6f", b.x * b.x + b.y * b.y + b.z * b.z))
end
