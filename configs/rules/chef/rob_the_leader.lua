says = "A thief must rob the leader, among the opponents who have a card."

function may_be_robbed(game, seat, usual)
  local scores, teams, piles = game.scores, game.teams, game.piles
  for _, other in ipairs(game.still_in) do
    local is_opponent = teams[other] ~= teams[game.actor]
    if is_opponent and #piles[other] > 0 and scores[other] > scores[seat] then return false end
  end
  return usual
end
