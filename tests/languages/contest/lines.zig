const std = @import("std");

pub fn main(init: std.process.Init) !void {
    var buffer: [1 << 16]u8 = undefined;
    var views = std.Io.File.stdin().readerStreaming(init.io, &buffer);
    var turns: u32 = 0;
    while (try views.interface.takeDelimiter('\n')) |_| : (turns += 1) {
        try std.Io.File.stdout().writeStreamingAll(init.io, if (turns % 2 == 0) "right\n" else "left\n");
    }
    std.debug.print("{d} turns\n", .{turns});
}
