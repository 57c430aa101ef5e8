// The half of the bindings that is the same for every game. It is both C and C++.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
#define ARENA_EXTERN extern "C"

template <typename T> struct ArenaList {
    const T *at;
    int len;
    const T &operator[](int index) const { return at[index]; }
    const T *begin() const { return at; }
    const T *end() const { return at + len; }
};

template <typename T> struct ArenaGrid {
    const T *cells;
    int width, height;
    const T &operator()(int x, int y) const { return cells[y * width + x]; }
};

#define ARENA_LIST(T) ArenaList<T>
#define ARENA_GRID(T) ArenaGrid<T>
#else
#define ARENA_EXTERN
#define ARENA_LIST(T) struct { const T *at; int len; }
#define ARENA_GRID(T) struct { const T *cells; int width, height; }
#endif

// Whether (x, y) is in a grid, and the cell there.
#define ARENA_INSIDE(grid, x, y) ((unsigned)(x) < (unsigned)(grid).width && (unsigned)(y) < (unsigned)(grid).height)
#define ARENA_CELL(grid, x, y) ((grid).cells[(y) * (grid).width + (x)])

// How a match ended. Rank 1 is the best, and ranks may be shared.
typedef struct {
    int mine;
    // In the game's order of players.
    ARENA_LIST(int) all;
} Ranks;

#define ARENA_IMPORT(name) ARENA_EXTERN __attribute__((import_module("arena"), import_name(name)))
#define ARENA_EXPORT(name) ARENA_EXTERN __attribute__((export_name(name)))
#define ARENA_WORD __attribute__((aligned(4)))

// The fuel left in this turn, bank included. Ten fuel is one virtual nanosecond.
ARENA_IMPORT("fuel_left") int64_t arena_fuel_left(void);
// The virtual nanoseconds that this bot has spent in the match.
ARENA_IMPORT("clock") int64_t arena_clock(void);
// Bytes straight from the seat's stream: slower than `arena_random`, but no opponent can predict them.
ARENA_IMPORT("random") void arena_random_fill(void *buffer, int len);

ARENA_IMPORT("log") void arena_host_log(const char *text, int len);
ARENA_IMPORT("storage_get") int arena_host_get(const char *key, int key_len, void *buffer, int capacity);
ARENA_IMPORT("storage_set") int arena_host_set(const char *key, int key_len, const void *value, int len);
ARENA_IMPORT("storage_remove") int arena_host_remove(const char *key, int key_len);
ARENA_IMPORT("storage_next") int arena_host_next(const char *key, int key_len, char *buffer, int capacity);

// Adds a line to the log. It takes what `printf` takes.
__attribute__((format(printf, 1, 2))) static inline void arena_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int len = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (len < 0) return;
    char *line = (char *)__builtin_alloca(len + 1);
    va_start(arguments, format);
    vsnprintf(line, len + 1, format, arguments);
    va_end(arguments);
    line[len] = '\n';
    arena_host_log(line, len + 1);
}

// 32 bits from xorshift64*, which is seeded from the seat's stream on first use.
static inline uint32_t arena_random(void) {
    static uint64_t generator;
    if (__builtin_expect(!generator, 0)) {
        arena_random_fill(&generator, sizeof generator);
        generator |= 1;
    }
    generator ^= generator >> 12;
    generator ^= generator << 25;
    generator ^= generator >> 27;
    return generator * 0x2545f4914f6cdd1dull >> 32;
}

// From 0 to `bound - 1`.
static inline int arena_random_below(int bound) { return (uint64_t)arena_random() * (uint32_t)bound >> 32; }

// From 0 up to, but not including, 1.
static inline double arena_random_fraction(void) { return arena_random() / 4294967296.0; }

// Storage holds private values that outlive the match. A turn's writes count only if it ends without a fault.
enum { ARENA_OVER_QUOTA = -1, ARENA_BAD_KEY = -2, ARENA_KEY_SIZE = 256 };

// Copies as much of the value as fits, and returns its whole length, or -1 if there is no such key.
static inline int arena_storage_get(const char *key, void *buffer, int capacity) {
    return arena_host_get(key, strlen(key), buffer, capacity);
}

// Returns 0, ARENA_OVER_QUOTA or ARENA_BAD_KEY.
static inline int arena_storage_set(const char *key, const void *value, int len) {
    return arena_host_set(key, strlen(key), value, len);
}

// Returns whether the key existed.
static inline bool arena_storage_remove(const char *key) { return arena_host_remove(key, strlen(key)); }

// Replaces `key` with the next in byte order, if there is one. Start from the empty key.
static inline bool arena_storage_next(char key[ARENA_KEY_SIZE]) {
    int len = arena_host_next(key, strlen(key), key, ARENA_KEY_SIZE - 1);
    if (len >= 0) key[len] = 0;
    return len >= 0;
}

// Memory for the view. Most views fit in the static block, which saves growing the memory in every match.
static inline void *arena_lend(size_t size) {
    static uint32_t block[(40 << 10) / 4];
    if (size <= sizeof block) return block;
    size_t first_page = __builtin_wasm_memory_grow(0, (size + 0xffff) >> 16);
    if (first_page == SIZE_MAX) {
        static const char why[] = "the view does not fit in the memory limit\n";
        arena_host_log(why, sizeof why - 1);
        __builtin_trap();
    }
    return (void *)(first_page << 16);
}

// Makes `turn` the function that plays each turn. Write it once, after that function.
#define ARENA_BOT(turn)                                                                                  \
    ARENA_EXPORT(ARENA_MARKER) void arena_marker(void) {}                                                \
    ARENA_EXPORT("arena_block") void *arena_block(size_t size) { return arena_lend(size); }              \
    ARENA_EXPORT("arena_turn") void arena_turn(const char *_shared, const char *_own, int *_words) {     \
        const View _view = arena_view(_shared, _own);                                                    \
        ARENA_PLAY(turn, &_view, _words);                                                                \
    }

// Optional. Has `void finish(const View *view, Ranks ranks)` called after the match, with one more turn's fuel.
#define ARENA_FINISH(finish)                                                                             \
    ARENA_EXPORT("arena_finish")                                                                         \
    void arena_finish(const char *_shared, const char *_own, const int *_all, int _seats, int _mine) {   \
        const View _view = arena_view(_shared, _own);                                                    \
        const Ranks _ranks = {_mine, {_all, _seats}};                                                    \
        finish(&_view, _ranks);                                                                          \
    }
