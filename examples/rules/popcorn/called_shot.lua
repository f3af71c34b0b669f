says = "The first to shout Mine! hears one clue alone, and turns two tiles down or all of them up."
memory("caller")
local function is_alone(game) return game.get("caller") > 0 and game.clues_read == 0 end

sealed_choice("call", { "no", "mine" }, function(game, said)
  local callers = {}
  for seat, answer in ipairs(said) do
    if answer == "mine" then callers[#callers + 1] = seat end
  end
  game.set("caller", game.fastest(callers) or 0)
end)
choice("other", "tile", function(game, seat, tile) game.turn_down(seat, tile) end)

function after_draw(game) -- the habit is to call with no tile down to lose
  game.set("caller", 0)
  for _, seat in ipairs(game.still_in) do
    local habit = game.tiles_left[seat] >= game.tiles_due[seat] and "mine" or "no"
    if seat ~= game.reader then game.offer("call", seat, habit) end
  end
end

function chooser(game, usual) return is_alone(game) and game.get("caller") or usual end
function may_swap(game, seat, swap, usual) return usual and not is_alone(game) end
function may_pick(game, seat, clue, usual)
  return usual and (not is_alone(game) or game.face_up[seat][clue] > 0)
end
function may_shout(game, seat, usual)
  local caller = game.get("caller")
  return usual and (caller == 0 or (seat == caller) == (game.clues_read == 1))
end

function after_card(game)
  local seat = game.get("caller")
  if seat == 0 then return end
  if game.guesser == seat then return game.offer("other", seat, game.hardest_tile(seat)) end
  while game.turn_up(seat) do end
end
