says = "Jumping up when the die shows no POP costs a burnt card."
local chance = option("chance", 0.03, { min = 0, max = 1, help = "chance that a player jumps up at such a shake" })

function after_shake(game)
  if game.action == "pop" then return end
  local seat = game.shaker
  for _ = 1, #game.still_in do
    if math.random() < chance and game.binds(seat) then game.take_burnt(seat) end
    seat = game.left_of(seat)
  end
end
