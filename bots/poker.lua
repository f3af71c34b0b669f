-- A Popcorn Poker team that names narrow topics, bluffs when it has nothing to lose, and calls on the odds.
--
--   popsim run poker --players bots/poker.lua,bluffer
--   popsim run poker --players bots/poker.lua,bluffer --vary players.1.doubt=0.2..0.8:0.2
--
-- docs/players.md lists all that a script can see and do.

-- This built-in strategy makes the decisions that have no function here.
base = "honest"

-- An option is a setting of the player, like a trait. The call returns the experiment's value.
local doubt = option("doubt", 0.5, { min = 0, max = 1, help = "calls a title that is at least this likely to be bad" })

-- A decision gets the view and the legal moves, and returns one of the moves.
-- These moves look like { topic = "...", titles = 40 }.
function name_topic(view, moves)
  -- Returning base leaves this one decision to the built-in strategy.
  if view.scores[view.seat] <= view.scores[view.rival] then return base end

  -- With few titles the pot stays small, which suits the team that leads.
  table.sort(moves, function(a, b) return a.titles < b.titles end)
  return moves[1]
end

-- A move can also be written out. This is asked when no title has come, and time is nearly up.
function bluff(view)
  return { bluff = not view.add_on and view.chance_in_time < 0.5 }
end

function call(view)
  return { call = view.chance_bad >= doubt }
end
