// $NAME, a bot for $GAME.
//
// Play it with `$PLAY`.
// `View` and the game's other types are at the end of arena.ts.
// arena: stack = 64KiB
import { $IMPORTS, Ranks, View, clock, fuelLeft, log, random, storage } from "./arena";

// Variables last for one match. For longer, there is `storage.get` and `storage.set`.
let turns = 0;

$HELPERSexport function turn(view: View): $TYPE {
  turns++;
  // Your strategy goes here. `fuelLeft()` and `clock()` say how long it may think.
  return $ACTION;
}

// Optional: called once, after the match.
export function finish(view: View, ranks: Ranks): void {
  log(`rank ${ranks.mine} after ${turns} turns`);
}
