says = "All win if every tile is down in {movies} movie[s]. An answer may be passed to a neighbor."
cooperative = true
local movies = option("movies", 15, { min = 1, max = 1000, whole = true, help = "the most drawn" })
choice("pass_to", "seat", function(game, seat, to) game.turn_down(to, game.clue) end)
function round_is_over() return false end
function may_turn_down(game, _, tile, may) return may and (tile == game.clue or tile == "wild") end
function may_guess(game, seat, clue, usual)
  local left, right = game.face_up[game.left_of(seat)], game.face_up[game.right_of(seat)]
  return usual or not game.guessed[seat] and left[clue] + right[clue] > 0
end
function after_guess(game, seat, guess)
  if not (guess.right and guess.legal and game.clue) or guess.tiles > 0 then return end
  local left, right = game.left_of(seat), game.right_of(seat)
  local habit = game.face_up[left][game.clue] > 0 and left or right
  game.offer("pass_to", seat, habit, { habit, game.face_up[right][game.clue] > 0 and right or nil })
end
function after_card(game)
  if math.max(table.unpack(game.tiles_left)) == 0 then return game.finish(game.still_in) end
  if game.cards >= movies then game.finish({}) end
end
