says = "On POP, all secretly bid cards from their piles. The highest pays, and collects their row."
memory("bid") -- each seat's, and the highest
sealed_choice("bid", "number", function(game, bids)
  for seat, bid in ipairs(bids) do game.set("bid", bid or 0, seat) end
  for _, bid in ipairs(bids) do game.set("bid", math.max(bid or 0, game.get("bid"))) end
end)
function after_shake(game) -- The habit is to bid half of what the row would bring.
  for _, seat in ipairs(game.action == "pop" and game.still_in or {}) do
    local most = #game.piles[seat]
    game.offer("bid", seat, math.min(most, #game.row_cards[seat] // 2), 0, most)
  end
end
function may_race(game, seat) return game.get("bid", seat) >= game.get("bid") end -- Ties race.
function after_race(game, winners)
  for _, seat in ipairs(winners) do
    for _ = 1, game.get("bid") do game.forfeit(seat, game.pile_cards[seat][#game.piles[seat]]) end
  end
end
function after_round(game) game.set("bid", 0) end
