says = "Play to {points} point[s]. The team that is behind deals, and picks one of {topics} topic[s]."
local points = option("points", 50, { min = 1, whole = true, help = "the score that wins" })
local topics = option("topics", 3, { min = 1, whole = true, help = "topics drawn at random" })

function is_over(game)
  local limit = settings.rules.time_limit
  return math.max(game.scores[1], game.scores[2]) >= points or (limit > 0 and game.minutes >= limit)
end

function dealer(game, usual)
  local rival = 3 - usual
  return game.scores[rival] < game.scores[usual] and rival or usual
end

function topics_offered()
  return topics
end
