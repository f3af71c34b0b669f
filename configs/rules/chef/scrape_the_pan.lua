says = "Once a game, a player who collects {cards} card[s] or more in one count puts a burnt card back."
local cards = option("cards", 2, { min = 1, max = 12, whole = true, help = "the cards in one count that earn it" })
memory("scraped")

function after_count(game, seat, haul)
  if #haul >= cards and game.get("scraped", seat) == 0 and game.return_burnt(seat) then
    game.set("scraped", 1, seat)
  end
end
