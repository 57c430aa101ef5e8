// $NAME, a bot for $GAME.
//
// Play it with `$PLAY`.
//
$GUIDE

// Variables last for one match. For longer, there is `arena.storage.get` and `arena.storage.set`.
let turns = 0;

$HELPERSfunction turn(view) {
  turns++;
  // Your strategy goes here. `arena.fuelLeft()` and `performance.now()` say how long it may think.
  return $ACTION;
}

// Optional: called once, after the match.
function finish(view, ranks) {
  console.log(`rank ${ranks.mine} after ${turns} turns`);
}
