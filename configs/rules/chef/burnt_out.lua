says = "A player who has {cards} burnt cards is out."
local cards = option("cards", 3, { min = 1, max = 9, whole = true, help = "burnt cards to be out" })

function after_burnt(game, seat)
  if game.burnt[seat] >= cards then game.knock_out(seat) end
end
