-- Sets the guards, scatters the gems, and scatters them again once all are taken.
Properties { schema = "Game", context = "game", startState = "Playing" }

local posts = { Vector(-5, 0, -10), Vector(8, 0, -14), Vector(-16, 0, 2), Vector(17, 0, 4), Vector(0, 0, 18),
                Vector(-6, 0, -24) }

local function Around(middle, angle, radius)
    return KeepClear(middle + radius * Vector(math.cos(angle), 0, math.sin(angle)))
end

function Game:Spawned()
    for i, post in ipairs(posts) do
        local route = {}
        for corner = 1, 4 do route[corner] = Around(post, i + corner * math.pi / 2, 3.5) end
        Spawn(Guard, { position = route[4], route = route })
    end
end

local Playing = State("Playing")

function Playing:BeginState()
    for _, post in ipairs(posts) do
        for _ = 1, 2 do Spawn(Gem, { position = Around(post, 7 * math.random(), 1 + 4 * math.random()) }) end
    end
    self:GemTaken()
end

function Playing:GemTaken()
    self.facts.gemsLeft = #ListActors(Gem)
    if self.facts.gemsLeft == 0 then self:GotoState("Won") end
end

local Won = State("Won")

function Won:Code()
    self.facts.banner = "Every gem is gone!"
    self:Sleep(5)
    self.facts.banner = ""
    self:GotoState("Playing")
end
