says = "All share eight tiles and one guess a movie, and win by clearing them before three misses."
cooperative = true
memory("missed")

function shares_with() return 1 end
function tiles_due() return 8 end
function may_pick(game, seat, clue, usual) return usual and game.face_up[seat][clue] > 0 end

function after_card(game, fate)
  if fate == "unguessed" or fate == "blocked" then game.set("missed", game.get("missed") + 1) end
  if game.tiles_left[game.reader] == 0 then return game.finish(game.still_in) end
  if game.get("missed") == 3 then game.finish({}) end
end
