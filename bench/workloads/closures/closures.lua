-- A lambda term compiled to closures. Values are Lua's own numbers and functions.
local function compile(term)
  local kind = term[1]
  if kind == "lit" then
    local value = term[2]
    return function() return value end
  elseif kind == "var" then
    local index = term[2]
    return function(env)
      for _ = 1, index do
        env = env[2]
      end
      return env[1]
    end
  elseif kind == "lam" then
    local run = compile(term[2])
    return function(env)
      return function(x) return run({ x, env }) end
    end
  end
  local left, right = compile(term[2]), compile(term[3])
  if kind == "app" then return function(env) return left(env)(right(env)) end end
  if kind == "add" then return function(env) return left(env) + right(env) end end
  local yes, no = compile(term[4]), compile(term[5])
  return function(env)
    if left(env) < right(env) then return yes(env) end
    return no(env)
  end
end

local n, self = { "var", 0 }, { "var", 1 }

local function call_self(offset) return { "app", { "app", self, self }, { "add", n, { "lit", offset } } } end

local fib = { "lam", { "lam", { "if_less", n, { "lit", 2 }, n, { "add", call_self(-1), call_self(-2) } } } }
print(compile({ "app", { "app", fib, fib }, { "lit", tonumber(arg[1]) } })(false))
