says = "Naming the movie from its genre and year turns down two tiles. A wrong try uses the guess."

function after_draw(game) game.contest(game.still_in) end

function tiles_won(game, seat, usual)
  return game.in_contest and 2 or usual
end
