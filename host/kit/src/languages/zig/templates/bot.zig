//! $NAME, a bot for $GAME.
//!
//! Play it with `$PLAY`.
//! `View` and the game's other types are at the end of arena.zig.
// arena: stack = 1MiB
const arena = @import("arena.zig");

/// Variables last for one match. For longer, there is `arena.storage`.
var turns: u32 = 0;

$HELPERSpub fn turn(view: arena.View) $TYPE {$UNUSED
    turns += 1;
    // Your strategy goes here. `arena.fuelLeft()` and `arena.clock()` say how long it may think.
    return $ACTION;
}

/// Optional: called once, after the match.
pub fn finish(_: arena.View, ranks: arena.Ranks) void {
    arena.log("rank {d} after {d} turns", .{ ranks.mine, turns });
}

pub const panic = arena.panic;

comptime {
    arena.bot(@This());
}
