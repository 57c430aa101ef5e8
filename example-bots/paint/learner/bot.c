// Plays each match in one of a few styles, and keeps in storage how well each has done. It soon favours the best.
// arena: stack = 2KiB
#include "arena.h"

static const int DX[] = {0, 0, -1, 1, 0}, DY[] = {-1, 1, 0, 0, 0};

// What a step is worth for each thing that it can do.
typedef struct {
    int take, steal, erase, straight;
} Style;

static const Style STYLES[] = {
    {.take = 16, .steal = 16, .erase = 0, .straight = 0},
    {.take = 16, .steal = 16, .erase = 0, .straight = 5},
    {.take = 16, .steal = 24, .erase = 8, .straight = 2},
    {.take = 16, .steal = 24, .erase = 8, .straight = 5},
    {.take = 16, .steal = 24, .erase = 20, .straight = 5},
    {.take = 24, .steal = 16, .erase = 8, .straight = 12},
};
enum { STYLE_COUNT = sizeof STYLES / sizeof *STYLES };

// What is stored. A match's reward is the share of the field that it beat.
static struct {
    float matches, reward;
} record[STYLE_COUNT];

static int chosen = -1;
static Move heading;

// The best average, with a bonus that fades as a style is tried.
static int choose_style(void) {
    arena_storage_get("record", record, sizeof record);
    int best = 0;
    float highest = 0;
    for (int style = 0; style < STYLE_COUNT; style++) {
        float matches = record[style].matches;
        if (matches == 0) return style;
        float hope = record[style].reward / matches + 0.4f / __builtin_sqrtf(matches);
        if (hope > highest) best = style, highest = hope;
    }
    return best;
}

static int worth(const Style *style, int me, int owner) {
    if (owner == 0) return style->take;
    if (owner == me) return 0;
    int reaction = __builtin_abs(me - owner) % 3;
    return reaction == 0 ? style->steal : reaction == 1 ? style->erase : 0;
}

static Move turn(const View *view) {
    if (chosen < 0) chosen = choose_style();
    const Style *style = &STYLES[chosen];
    uint32_t noise = arena_random();
    Move best = Move_Wait;
    int highest = -1;
    for (Move step = Move_Up; step <= Move_Wait; step++, noise >>= 2) {
        int x = view->me.x + DX[step], y = view->me.y + DY[step];
        if (!ARENA_INSIDE(view->board, x, y)) continue;
        int score = worth(style, view->me.id, ARENA_CELL(view->board, x, y));
        if (step != Move_Wait) score += noise % 4 + (step == heading ? style->straight : 0);
        if (score > highest) best = step, highest = score;
    }
    if (best != Move_Wait) heading = best;
    return best;
}

static void finish(const View *view, Ranks ranks) {
    (void)view;
    if (chosen < 0) return;
    record[chosen].matches += 1;
    record[chosen].reward += (float)(ranks.all.len - ranks.mine) / (ranks.all.len - 1);
    arena_storage_set("record", record, sizeof record);
}

ARENA_BOT(turn)
ARENA_FINISH(finish)
