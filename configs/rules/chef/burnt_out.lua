says = "A player who has {cards} burnt card[s] is out."
local cards = option("cards", 3, { min = 1, max = 9, whole = true, help = "burnt cards to be out" })

function after_action(game) -- Later than after_burnt, so that other rules' burnt cards count too.
  for _, seat in ipairs(game.still_in) do
    if game.burnt[seat] >= cards and game.binds(seat) then game.knock_out(seat) end
  end
end
