// $NAME, a bot for $GAME.
//
// Play it with `$PLAY`.
// View and the game's other types are at the end of arena.go. Give your editor GOOS=wasip1 and GOARCH=wasm.
package main
$IMPORTS
// Variables last for one match. Files under /data last longer.
var turns int

$HELPERSfunc turn(view *View) $TYPE {
	turns++
	// Your strategy goes here. FuelLeft() and Clock() say how long it may think.
	return $ACTION
}

// finish is called once, after the match. Standard error is the log.
func finish(view *View, ranks Ranks) {
	println("rank", ranks.Mine, "after", turns, "turns")
}
