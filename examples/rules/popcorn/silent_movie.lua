says = "Once a round, a chooser may have the movie acted. Guesser and reader each turn any tile."
local help = option("help", 2, { min = 0, max = 20, whole = true, help = "of a mime, in log-odds" })
memory("used")
choice("tile", "tile", function(game, seat, tile) game.turn_down(seat, tile) end)
choice("mime", { "no", "yes" }, function(game, seat, answer)
  if answer == "no" then return end
  game.set("used", 1, seat)
  game.cancel()
  game.contest(game.still_in, help, 30)
end)
function after_deal(game) for seat = 1, game.seats do game.set("used", 0, seat) end end
function before_pick(game, seat)
  local habit = game.clues_read > 1 and "yes" or "no"
  if game.get("used", seat) == 0 then game.offer("mime", seat, habit) end
end
function tiles_won(game, seat, usual) return game.in_contest and 0 or usual end
function after_guess(game, seat, guess)
  if not (guess.right and game.in_contest) then return end
  for _, s in ipairs({ seat, game.reader }) do game.offer("tile", s, game.hardest_tile(s)) end
end
