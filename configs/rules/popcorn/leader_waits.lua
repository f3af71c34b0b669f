says = "A player who leads alone must wait {ms} ms before shouting."
local ms = option("ms", 1000, { min = 0, max = 60000, help = "the leader's wait" })

function shout_delay(game, seat, usual)
  local scores, teams = game.team_scores, game.teams
  for _, other in ipairs(game.still_in) do
    if teams[other] ~= teams[seat] and scores[other] >= scores[seat] then return usual end
  end
  return usual + ms
end
