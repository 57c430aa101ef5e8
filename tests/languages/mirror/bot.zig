const arena = @import("arena.zig");

fn number(flag: bool) i32 {
    return @intFromBool(flag);
}

pub fn turn(view: arena.View) [2]arena.Order {
    const cell = view.cells.get(68, 49).?;
    const flags = view.flags[1] + 2 * number(cell.lit) + 4 * number(cell.wet) + 8 * number(view.ready);
    const x = flags + 16 * @backingInt(cell.shade) + cell.depth + view.numbers[2];
    const y = switch (view.last) {
        .wait => 0,
        inline else => |order| order.y,
    };
    return .{ view.orders[1].get(), .{ .go = .{ .x = x, .y = y } } };
}

pub fn finish(_: arena.View, _: arena.Ranks) void {
    for ([_][]const u8{ "c", "a", "b" }) |key| arena.storage.set(key, "kept") catch return;
    if (!arena.storage.remove("b") or arena.fuelLeft() == 0 or arena.clock() == 0) return;
    var buffers: [3][255]u8 = undefined;
    const first = arena.storage.keyAfter("", &buffers[0]) orelse return;
    const second = arena.storage.keyAfter(first, &buffers[1]) orelse return;
    const len = arena.storage.get("a", &buffers[2]) orelse return;
    arena.log("{s}{s} {s}", .{ first, second, buffers[2][0..len] });
    @panic("on purpose");
}

pub const panic = arena.panic;

comptime {
    arena.bot(@This());
}
