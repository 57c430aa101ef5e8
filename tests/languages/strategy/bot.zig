const arena = @import("arena.zig");

var hash: u32 = 0;

pub fn turn(view: arena.View) arena.Move {
    const last = view.players[view.players.len - 1];
    for ([_]i32{ view.round, view.me.x, view.me.y, view.board.get(last.x, view.me.y).? }) |number| {
        hash = hash *% 31 +% @as(u32, @intCast(number));
    }
    return @fromBackingInt(@intCast((hash >> 7) % 4));
}

pub fn finish(_: arena.View, ranks: arena.Ranks) void {
    arena.log("{d} {d} {d}", .{ hash, ranks.mine, ranks.all.len });
}

comptime {
    arena.bot(@This());
}
