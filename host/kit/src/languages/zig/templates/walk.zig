/// A random step onto an open cell, since this game forbids some moves.
fn wander(view: arena.View) $TYPE {
    const Step = struct { $TYPE, i32, i32 };
    var steps = [_]Step{ .{ .up, 0, -1 }, .{ .down, 0, 1 }, .{ .left, -1, 0 }, .{ .right, 1, 0 } };
    arena.random().shuffle(Step, &steps);
    for (steps) |step| {
        if (view.$GRID.get(view.me.x + step[1], view.me.y + step[2]) == 0) return step[0];
    }
    return steps[0][0];
}
