Properties { startState = "Patrol", schema = "Animal", speed = 9.0, leg = 0, route = List(Vector()), seen = Map(0),
    friend = Ref(Fuzzed), memory = { note = "", size = 1.5 }, pace = function() return 2 * Fuzzed.speed end }
local limit, names = 3, { "a", 'b\n', [[c]] } --[==[ a long
comment ]==]

function Fuzzed:Spawned()
    self:SetTimer("Breed", 0.5, 1.0)
    table.insert(self.route, Normalize(Cross(Vector(1, 0, 0), Vector(0, 1, 0))) * 2)
    for i, name in ipairs(names) do self.seen[name] = math.random(1, 0x10) + i end
end

function Fuzzed:Breed()
    if #ListActors(Fuzzed) < limit then self.friend = Spawn(Fuzzed, { position = self.position }) end
    self:Send("Hear", string.format("%5.2f %s", Now(), string.rep("ab", 2)), { 1, 2 })
end

function Fuzzed:Hear(text, list)
    table.sort(list, function(a, b) return a > b end)
    self.memory.note = string.sub(text, 1, 4) .. table.concat(list, ",") .. tostring(pcall(error, "x"))
    for key, value in pairs(self.seen) do self.facts.meals = value + (string.find(key, "a") or 0) end
end

local Patrol = State("Patrol")

function Patrol:Code()
    while self.leg < 2 do
        do local next = self.leg + 1; self.leg = next end
        self:MoveTo(self.route[1], 0.1)
        if self.leg == 1 then self:Sleep(0) elseif self:FindNearest(Fuzzed, 5) then goto Rest end
    end
    ::Rest::
    repeat self:Sleep(1e-1) until true
    self:GotoState("Patrol", "Rest")
end
