// The half of the bindings that is the same for every game.
const std = @import("std");

const host = struct {
    extern "arena" fn fuel_left() u64;
    extern "arena" fn clock() u64;
    extern "arena" fn log(text: [*]const u8, len: usize) void;
    extern "arena" fn random(buffer: [*]u8, len: usize) void;
    extern "arena" fn storage_get(key: [*]const u8, key_len: usize, buffer: [*]u8, capacity: usize) i32;
    extern "arena" fn storage_set(key: [*]const u8, key_len: usize, value: [*]const u8, len: usize) i32;
    extern "arena" fn storage_remove(key: [*]const u8, key_len: usize) i32;
    extern "arena" fn storage_next(key: [*]const u8, key_len: usize, buffer: [*]u8, capacity: usize) i32;
};

/// Cells in rows, the top row first.
pub fn Grid(comptime T: type) type {
    return struct {
        width: i32,
        height: i32,
        cells: []const T,

        pub fn contains(grid: @This(), x: i32, y: i32) bool {
            return x >= 0 and y >= 0 and x < grid.width and y < grid.height;
        }

        /// Null outside the grid.
        pub fn get(grid: @This(), x: i32, y: i32) ?T {
            return if (grid.contains(x, y)) grid.cells[@intCast(y * grid.width + x)] else null;
        }
    };
}

/// How a match ended. Rank 1 is the best, and ranks may be shared. `all` is in the game's order of players.
pub const Ranks = struct { mine: i32, all: []const i32 };

/// Adds a line to the log, of at most 1,023 bytes.
pub fn log(comptime format: []const u8, arguments: anytype) void {
    var line: [1024]u8 = undefined;
    var writer = std.Io.Writer.fixed(line[0 .. line.len - 1]);
    writer.print(format, arguments) catch {};
    line[writer.end] = '\n';
    host.log(&line, writer.end + 1);
}

/// With `pub const panic = arena.panic;` in the main file, a panic logs its message.
pub const panic = std.debug.FullPanic(logAndTrap);

fn logAndTrap(message: []const u8, _: ?usize) noreturn {
    log("panic: {s}", .{message});
    @trap();
}

/// The fuel left in this turn, bank included. Ten fuel is one virtual nanosecond.
pub fn fuelLeft() u64 {
    return host.fuel_left();
}

/// The virtual nanoseconds that this bot has spent in the match.
pub fn clock() u64 {
    return host.clock();
}

var generator: ?std.Random.DefaultPrng = null;

/// A generator that is seeded from the seat's stream on first use.
pub fn random() std.Random {
    if (generator == null) {
        var seed: u64 = 0;
        host.random(std.mem.asBytes(&seed), @sizeOf(u64));
        generator = .init(seed);
    }
    return generator.?.random();
}

/// Private values that outlive the match. A turn's writes count only if it ends without a fault.
pub const storage = struct {
    /// Copies as much of the value as fits, and returns its whole length.
    pub fn get(key: []const u8, buffer: []u8) ?usize {
        return std.math.cast(usize, host.storage_get(key.ptr, key.len, buffer.ptr, buffer.len));
    }

    pub fn set(key: []const u8, value: []const u8) error{ OverQuota, BadKey }!void {
        return switch (host.storage_set(key.ptr, key.len, value.ptr, value.len)) {
            0 => {},
            -1 => error.OverQuota,
            else => error.BadKey,
        };
    }

    /// Whether the key existed.
    pub fn remove(key: []const u8) bool {
        return host.storage_remove(key.ptr, key.len) == 1;
    }

    /// The first key after this one, in byte order. Start from the empty key.
    pub fn keyAfter(key: []const u8, buffer: *[255]u8) ?[]const u8 {
        const len = host.storage_next(key.ptr, key.len, buffer, buffer.len);
        return if (len < 0) null else buffer[0..@intCast(len)];
    }
};

/// `comptime { arena.bot(@This()); }` makes the file's public `turn`, and `finish` if it has one, the program's bot.
pub fn bot(comptime Bot: type) void {
    const exports = struct {
        var block: [40 << 10]u8 align(4) = undefined;

        fn lend(size: usize) callconv(.c) [*]u8 {
            if (size <= block.len) return &block;
            const first_page = @wasmMemoryGrow(0, (size + 0xffff) >> 16);
            if (first_page < 0) logAndTrap("the view does not fit in the memory limit", null);
            return @ptrFromInt(@as(usize, @intCast(first_page)) << 16);
        }

        fn turn(shared: Part, own: Part, words: [*]i32) callconv(.c) void {
            reply(Bot.turn(readView(shared, own)), words);
        }

        fn finish(shared: Part, own: Part, all: [*]const i32, seats: usize, mine: i32) callconv(.c) void {
            Bot.finish(readView(shared, own), .{ .mine = mine, .all = all[0..seats] });
        }

        fn nothing() callconv(.c) void {}
    };
    @export(&exports.nothing, .{ .name = marker });
    @export(&exports.lend, .{ .name = "arena_block" });
    @export(&exports.turn, .{ .name = "arena_turn" });
    if (@hasDecl(Bot, "finish")) @export(&exports.finish, .{ .name = "arena_finish" });
}

const Part = [*]const u8;

inline fn readMany(comptime T: type, part: Part, offset: usize) [*]const T {
    return @ptrCast(@alignCast(part + offset));
}

inline fn readOne(comptime T: type, part: Part, slot: usize) T {
    return readMany(T, part, slot)[0];
}

inline fn readList(comptime T: type, part: Part, slot: usize) []const T {
    const offset, const len = readOne([2]usize, part, slot);
    return readMany(T, part, offset)[0..len];
}

inline fn readGrid(comptime T: type, part: Part, slot: usize) Grid(T) {
    const offset, const width, const height = readOne([3]usize, part, slot);
    const cells = readMany(T, part, offset)[0 .. width * height];
    return .{ .width = @intCast(width), .height = @intCast(height), .cells = cells };
}
