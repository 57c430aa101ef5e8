# $NAME, a bot for $GAME.
#
# Play it with `$PLAY`.
#
$GUIDE
import random
from typing import Any

import arena

# Variables last for one match. For longer, there is `arena.storage`, which works like a dictionary.
turns = 0


$HELPERSdef turn(view: Any) -> object:
    global turns
    turns += 1
    # Your strategy goes here. `arena.fuel_left()` and `time.perf_counter()` say how long it may think.
    return $ACTION


def finish(view: Any, ranks: Any) -> None:
    """Optional: called once, after the match."""
    arena.log(f"rank {ranks.mine} after {turns} turns")
