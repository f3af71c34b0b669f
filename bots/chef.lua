-- A Chef Pop-de-Pop player who bears grudges. Copy it, change it, and see how it does:
--
--   popsim run chef --players bots/chef.lua,greedy,greedy,greedy
--   popsim run chef --players bots/chef.lua,greedy,greedy,greedy --vary players.1.grudge=0,2,10
--
-- docs/players.md lists all that a script can see and do.

-- This built-in strategy makes the decisions that have no function here.
base = "planner"

-- An option is a setting of the player, like a trait. The call returns the experiment's value.
local grudge = option("grudge", 2, { min = 0, max = 100, help = "points added to the last victim's score" })

-- Variables last for one game. The next game starts from the values that they have here.
local last_victim = nil

-- A decision gets the view and the legal moves, and returns one of the moves.
-- These moves look like { victim = 3 }, where 3 is a seat.
function choose_victim(view, moves)
  local best, best_worth = nil, -math.huge
  for _, move in ipairs(moves) do
    local worth = view.scores[move.victim]
    if move.victim == last_victim then worth = worth + grudge end
    worth = worth + math.random() / 100 -- breaks ties, with the experiment's seed
    if worth > best_worth then best, best_worth = move, worth end
  end
  last_victim = best.victim
  return best
end

-- These moves look like { cards = { 2, 1, 1 } }: the kernels on each card of a set.
function choose_set(view, moves)
  -- Returning base leaves this one decision to the built-in strategy.
  if not view.last_round or settings.rules.scoring ~= "basic" then return base end

  -- Cards left in the row are now worth nothing, so take as many as possible.
  table.sort(moves, function(a, b) return #a.cards > #b.cards end)
  return moves[1]
end
