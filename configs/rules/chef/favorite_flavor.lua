says = "Everyone has a secret favorite of the {flavors} flavor[s], which counts double at the end."
local flavors = option("flavors", 3, { min = 1, max = 8, whole = true, help = "flavors to draw" })
secret("favorite", 1, flavors)

function at_end(game)
  for seat, pile in ipairs(game.pile_cards) do
    local favorite, points = game.flavors[(game.get("favorite", seat) - 1) % #game.flavors + 1], 0
    for _, card in ipairs(pile) do
      local worth = settings.rules.scoring == "basic" and 1 or game.kernels(card)
      if game.flavor(card) == favorite then points = points + worth end
    end
    if game.binds(seat) then game.add_points(seat, points) end
  end
end
