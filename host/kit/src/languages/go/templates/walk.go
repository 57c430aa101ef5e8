// wander is a random step onto an open cell, since this game forbids some moves.
func wander(view *View) $TYPE {
	steps := [4]$TYPE{$TYPE_Up, $TYPE_Down, $TYPE_Left, $TYPE_Right}
	dx, dy := [4]int32{0, 0, -1, 1}, [4]int32{-1, 1, 0, 0}
	for _, step := range rand.Perm(4) {
		x, y := view.Me.X+dx[step], view.Me.Y+dy[step]
		if view.$GRID.Contains(x, y) && view.$GRID.At(x, y) == 0 {
			return steps[step]
		}
	}
	return steps[0]
}
