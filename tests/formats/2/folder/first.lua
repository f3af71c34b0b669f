base = 'greedy'
function choose_victim(view, moves) return moves[1] end
