-- Chef's built-in greedy, in Lua. It plays the same games, so it is a safe start for your own changes:
--
--   popsim run chef --players bots/greedy.lua,greedy,greedy,greedy

base = "random" -- never asked, since all three decisions are made here

-- The set with the most cards. Sets with higher cards are listed first, so those win a tie.
function choose_set(view, moves)
  local best = moves[1]
  for i = 2, #moves do
    if #moves[i].cards > #best.cards then best = moves[i] end
  end
  return best
end

-- The opponent with the highest score, and the nearest to the left among equals.
function choose_victim(view, moves)
  local scores, me, seats = view.scores, view.seat, view.seats
  local best, best_worth = nil, -math.huge
  for i = 1, #moves do
    local victim = moves[i].victim
    local worth = scores[victim] * seats - (victim - me) % seats
    if worth > best_worth then best, best_worth = moves[i], worth end
  end
  return best
end

-- The card with the most kernels, which is listed last.
function choose_card(view, moves)
  return moves[#moves]
end
