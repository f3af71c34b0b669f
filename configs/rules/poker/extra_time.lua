says = "A team has {seconds} more second[s] for each answer."
local seconds = option("seconds", 15, { min = 0, max = 600, help = "the time that is added" })

function answer_seconds(game, seat, usual)
  return usual + seconds
end

function sudden_death_seconds(game, seat, usual)
  return usual + seconds
end
