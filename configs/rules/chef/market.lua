says = "Lay {cards} card[s] face up. When you refill, take any of them or the top of the pile."
local cards = option("cards", 3, { min = 1, max = 12, whole = true, help = "cards face up" })
place("market")

function after_deal(game)
  for _ = 1, cards do game.move("draw_pile", "market") end
end

choice("take", { "top", of = "market" }, function(game, seat, card)
  if card == "top" then return end
  game.cancel()
  game.move("market", "row", seat, card)
  game.move("draw_pile", "market")
end)

function before_draw(game, seat) -- The habit is a card of one or two kernels, which matches most.
  local low = game.pieces("market")[#game.pieces("market")]
  local takes = low and (game.kernels(low) <= 2 or game.cards_left == 0)
  game.offer("take", seat, takes and low or "top")
end
