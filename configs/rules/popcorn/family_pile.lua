says = "When a player under {age} picks the first clue, the movie comes from the family pile."
local age = option("age", 15, { min = 4, max = 121, whole = true, help = "of an adult" })

function may_draw(game, movie, usual)
  local seat = game.chooser
  if not game.binds(seat) or settings.players[game.players[seat]].age >= age then return usual end
  for _, genre in ipairs(movie.genres) do
    if genre == "family" then return usual end
  end
  return false
end
