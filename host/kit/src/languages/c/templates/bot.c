// $NAME, a bot for $GAME.
//
// Play it with `$PLAY`.
// `View` and the game's other types are at the end of arena.h.
// arena: stack = 1MiB
#include "arena.h"

// Variables last for one match. For longer, there is `arena_storage_get` and `arena_storage_set`.
static int turns;

$HELPERSstatic $SIGNATURE {$UNUSED
    turns++;
    // Your strategy goes here. `arena_fuel_left()` and `arena_clock()` say how long it may think.
    $ACTION
}

// Optional: called once, after the match.
static void finish(const View *view, Ranks ranks) {
    (void)view;
    arena_log("rank %d after %d turns", ranks.mine, turns);
}

ARENA_BOT(turn)
ARENA_FINISH(finish)
