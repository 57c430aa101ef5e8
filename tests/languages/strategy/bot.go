package main

var hash uint32

func turn(view *View) Move {
	last := view.Players[len(view.Players)-1]
	for _, number := range []int32{view.Round, view.Me.X, view.Me.Y, int32(view.Board.At(last.X, view.Me.Y))} {
		hash = hash*31 + uint32(number)
	}
	return Move(hash >> 7 % 4)
}

func finish(view *View, ranks Ranks) {
	println(hash, ranks.Mine, len(ranks.All))
}
