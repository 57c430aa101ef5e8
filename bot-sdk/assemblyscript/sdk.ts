// The half of the bindings that is the same for every game.

@external("arena", "fuel_left") declare function hostFuelLeft(): i64;
@external("arena", "clock") declare function hostClock(): i64;
@external("arena", "log") declare function hostLog(text: usize, len: i32): void;
@external("arena", "random") declare function hostRandom(buffer: usize, len: i32): void;
@external("arena", "storage_get") declare function hostGet(key: usize, keyLen: i32, to: usize, capacity: i32): i32;
@external("arena", "storage_set") declare function hostSet(key: usize, keyLen: i32, value: usize, len: i32): i32;
@external("arena", "storage_remove") declare function hostRemove(key: usize, keyLen: i32): i32;
@external("arena", "storage_next") declare function hostNext(key: usize, keyLen: i32, to: usize, capacity: i32): i32;

let _shared: usize = 0;
let _own: usize = 0;

/** The first element of the list or grid whose descriptor is at this address. */
@inline function _start(descriptor: usize): usize {
  return (descriptor - _own < _OWN_HEADER ? _own : _shared) + load<u32>(descriptor);
}

/** Records are read in place, so they change with the view. Only the types of actions are copied. */
@inline function _read<T>(start: usize, index: i32): T {
  if (!isReference<T>()) return load<T>(start + <usize>index * (isBoolean<T>() ? 4 : sizeof<T>()));
  const address = start + <usize>index * offsetof<T>();
  if (!isManaged<T>()) return changetype<T>(address);
  const copy = __new(offsetof<T>(), idof<T>());
  memory.copy(copy, address, offsetof<T>());
  return changetype<T>(copy);
}

@inline function _write<T>(start: usize, index: i32, value: T): void {
  if (isReference<T>()) memory.copy(start + <usize>index * offsetof<T>(), changetype<usize>(value), offsetof<T>());
  else store<T>(start + <usize>index * 4, value);
}

/** Items in the view, read with `list[index]`. */
@unmanaged @final export class List<T> {
  [key: number]: T;
  private _offset: u32;
  readonly length: i32;

  @inline @operator("[]") at(index: i32): T {
    if (<u32>index >= <u32>this.length) throw new RangeError("the index is outside the list");
    return _read<T>(_start(changetype<usize>(this)), index);
  }
}

/** Cells in the view, read with `grid.at(x, y)`. */
@unmanaged @final export class Grid<T> {
  private _offset: u32;
  readonly width: i32;
  readonly height: i32;

  @inline contains(x: i32, y: i32): bool {
    return <u32>x < <u32>this.width && <u32>y < <u32>this.height;
  }

  @inline at(x: i32, y: i32): T {
    if (!this.contains(x, y)) throw new RangeError("the cell is outside the grid");
    return _read<T>(_start(changetype<usize>(this)), y * this.width + x);
  }
}

/** How a match ended. Rank 1 is the best, and ranks may be shared. `all` is in the game's order of players. */
export class Ranks {
  constructor(readonly mine: i32, readonly all: StaticArray<i32>) {}
}

/** Adds a line to the log. */
export function log(line: string): void {
  _log(line);
  _log("\n");
}

/** It does not allocate, so that it can say that memory has run out. */
function _log(text: string): void {
  const UNITS = 64;
  const buffer = memory.data(3 * UNITS);
  for (let from = 0; from < text.length; ) {
    let units = min(UNITS, text.length - from);
    const splitsPair = units == UNITS && (text.charCodeAt(from + units - 1) & 0xfc00) == 0xd800;
    if (splitsPair) units--;
    hostLog(buffer, <i32>String.UTF8.encodeUnsafe(changetype<usize>(text) + 2 * from, units, buffer));
    from += units;
  }
}

/** The fuel left in this turn, bank included. Ten fuel is one virtual nanosecond. */
@inline export function fuelLeft(): i64 {
  return hostFuelLeft();
}

/** The virtual nanoseconds that this bot has spent in the match. */
@inline export function clock(): i64 {
  return hostClock();
}

let _generator: u64 = 0;

/** Random numbers that depend only on the match's seed and the seat. So does `Math.random`. */
export namespace random {
  /** 32 bits from xorshift64*, which is seeded from the seat's stream on first use. */
  @inline export function bits(): u32 {
    let state = _generator;
    if (!state) {
      const seed = memory.data(8, 8);
      hostRandom(seed, 8);
      state = load<u64>(seed) | 1;
    }
    state ^= state >> 12;
    state ^= state << 25;
    state ^= state >> 27;
    _generator = state;
    return <u32>((state * 0x2545f4914f6cdd1d) >> 32);
  }

  /** From 0 to `bound - 1`. */
  @inline export function below(bound: i32): i32 {
    return <i32>((<u64>bits() * <u32>bound) >> 32);
  }

  /** From 0 up to, but not including, 1. */
  @inline export function fraction(): f64 {
    return <f64>bits() / 4294967296.0;
  }

  /** Bytes straight from the seat's stream: slower than the rest, but no opponent can predict them. */
  export function fill(buffer: ArrayBuffer): void {
    hostRandom(changetype<usize>(buffer), buffer.byteLength);
  }
}

/** Private values that outlive the match. A turn's writes count only if it ends without a fault. */
export namespace storage {
  export function get(key: string): ArrayBuffer | null {
    const name = String.UTF8.encode(key);
    const len = hostGet(changetype<usize>(name), name.byteLength, 0, 0);
    if (len < 0) return null;
    const value = new ArrayBuffer(len);
    hostGet(changetype<usize>(name), name.byteLength, changetype<usize>(value), len);
    return value;
  }

  /** False if the quota would be passed, or the key is not 1 to 255 bytes long. */
  export function set(key: string, value: ArrayBuffer): bool {
    const name = String.UTF8.encode(key);
    return hostSet(changetype<usize>(name), name.byteLength, changetype<usize>(value), value.byteLength) == 0;
  }

  /** Whether the key existed. */
  export function remove(key: string): bool {
    const name = String.UTF8.encode(key);
    return hostRemove(changetype<usize>(name), name.byteLength) == 1;
  }

  /** In byte order. */
  export function keys(): string[] {
    const key = memory.data(255);
    const found: string[] = [];
    for (let len = hostNext(key, 0, key, 255); len >= 0; len = hostNext(key, len, key, 255)) {
      found.push(String.UTF8.decodeUnsafe(key, len));
    }
    return found;
  }
}

// The rest is for the entry file that `arena build` adds, and for the compiler's `--use`.

/** Memory for the view. Most views fit in the static block, which saves growing the memory in every match. */
export function _lend(size: usize): usize {
  const STATIC_SIZE = 1 << 10;
  return size <= <usize>STATIC_SIZE ? memory.data(STATIC_SIZE, 4) : heap.alloc(size);
}

@inline export function _view(shared: usize, own: usize): View {
  _shared = shared;
  _own = own;
  return changetype<View>(shared);
}

export function _ranks(all: usize, seats: i32, mine: i32): Ranks {
  const ranks = new StaticArray<i32>(seats);
  memory.copy(changetype<usize>(ranks), all, 4 * seats);
  return new Ranks(mine, ranks);
}

export function _abort(message: string | null, file: string | null, line: u32, column: u32): void {
  _log("aborted at ");
  if (file) _log(file);
  _log(":");
  _logNumber(line);
  _log(": ");
  log(message ? message : "an assertion failed");
  unreachable();
}

function _logNumber(number: u32): void {
  if (number >= 10) _logNumber(number / 10);
  const digit = memory.data(1);
  store<u8>(digit, 48 + (number % 10));
  hostLog(digit, 1);
}

export function _seed(): f64 {
  return random.fraction() + random.bits();
}

export function _trace(message: string, n: i32 = 0, a: f64 = 0, b: f64 = 0, c: f64 = 0, d: f64 = 0, e: f64 = 0): void {
  log(n ? `${message} ${[a, b, c, d, e].slice(0, n).join(", ")}` : message);
}
