says = "Naming the movie from its genre and year turns down two tiles. A wrong try uses the guess."

function may_gamble() return true end

function tiles_won(game, seat, usual)
  return game.clues_read == 0 and 2 or usual
end
