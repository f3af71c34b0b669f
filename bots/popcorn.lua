-- A Pass the Popcorn! player who has a favorite clue, and breaks rule 5 only to save the game.
--
--   popsim run popcorn --players bots/popcorn.lua,honest,honest,honest
--   popsim run popcorn --players bots/popcorn.lua,honest,honest,honest --vary players.1.favorite=story,quote
--
-- docs/players.md lists all that a script can see and do.

-- This built-in strategy makes the decisions that have no function here. Its own option, boldness, still works.
base = "honest"

-- An option is a setting of the player, like a trait. The call returns the experiment's value.
local favorite = option("favorite", "story", {
  choices = { "cast", "characters", "story", "quote" },
  help = "the clue that it picks whenever it could answer it",
})
local blocks = option("blocks", true, { help = "whether it breaks rule 5 to stop a rival from winning the game" })

-- A decision gets the view, and returns a move: { clue = "cast" }, or a swap such as
-- { give = "quote", with = 3, take = "story" }. A second parameter would receive all the legal moves.
function choose_clue(view)
  local me = view.seat
  if view.face_up[me][favorite] > 0 and not view.read[favorite] and not view.guessed[me] then
    return { clue = favorite }
  end
  return base -- leaves this one decision to the built-in strategy
end

-- Helpers are local, so that popsim can tell them from a misspelled decision.
local function could_win_the_game(view, seat)
  return view.may_guess[seat] and view.tiles_left[seat] == 1 and view.scores[seat] == view.rounds_to_win - 1
end

-- Asked whenever the player knows the title or has a hunch, even if a guess would be illegal.
function shout(view)
  if blocks and view.knows and not view.may_guess[view.seat] then
    for seat = 1, view.seats do
      if could_win_the_game(view, seat) then return { shout = true } end
    end
  end
  return base
end
