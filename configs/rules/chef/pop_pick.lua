says = "A POP winner collects {cards} card[s] of their choice."
local cards = option("cards", 2, { min = 1, max = 12, whole = true, help = "cards that a POP winner picks" })

choice("pick", "card", function(game, seat, card)
  game.collect(seat, card)
  game.set("picks", game.get("picks", seat) + 1, seat)
  if game.get("picks", seat) < cards then game.offer("pick", seat, game.row_cards[seat][1]) end
end)
memory("picks")

function pop_cards(game, seat, usual)
  return 0
end

function after_race(game, winners)
  for _, seat in ipairs(winners) do
    if game.binds(seat) then
      game.set("picks", 0, seat)
      game.offer("pick", seat, game.row_cards[seat][1])
    end
  end
end
