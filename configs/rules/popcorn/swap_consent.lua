says = "A swap is only an offer. If it is refused, the chooser must pick a clue."

choice("swap", { "accept", "refuse" }, function(game, seat, answer)
  if answer == "refuse" then game.cancel() end
end)

-- The habit is to help a partner, and to give up one's hardest tile or a spare one for a new kind.
function before_swap(game, seat, swap)
  local own, take = game.face_up[swap.with], swap.take
  local is_spare = take == "hidden" or own[take] > 1 or take == game.hardest_tile(swap.with)
  local agrees = game.teams[seat] == game.teams[swap.with] or is_spare and own[swap.give] == 0
  game.offer("swap", swap.with, agrees and "accept" or "refuse")
end
