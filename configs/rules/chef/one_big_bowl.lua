says = "All share one pile, and win together with {cards} card[s] before burning {burnt}."
cooperative = true
local cards = option("cards", 40, { min = 1, max = 1000, whole = true, help = "cards that win" })
local burnt = option("burnt", 5, { min = 1, max = 1000, whole = true, help = "burns that lose" })

function steal_cards(game, seat, usual)
  return 0 -- There is no other pile to rob.
end

function after_round(game)
  local collected, burns = 0, 0
  for seat, pile in ipairs(game.piles) do
    collected, burns = collected + #pile, burns + game.burnt[seat]
  end
  if burns >= burnt then return game.finish({}) end
  if collected >= cards then game.finish(game.still_in) end
end
