// The turn exports. A language's bot.c includes this, and defines the functions declared here.
#pragma once
#include "action.h"
#include "view.h"

// Starts the engine.
static void start_interpreter(void);
// Runs the script's top level. Returns false if that raised an exception, as `play` and `finish` do.
static bool load_script(void);
static bool play(int *action);
static bool finish(Value ranks);
// Clears the exception, and returns its traceback for the caller to free.
static char *take_traceback(void);
// A short form of any value, for the caller to free.
static char *describe(Value);

// A script that did not load gives this as its answer to every turn.
static const char *load_failure;

static void give_up(const char *why) { arena_give_up(why, strlen(why)); }

static void give_up_with_traceback(void) {
    char *traceback = take_traceback();
    give_up(traceback);
    free(traceback);
}

static void answer_with(Value answer, int *action) {
    if (!read_action(answer, action)) {
        char *shown = describe(answer), why[sizeof expected + 200];
        snprintf(why, sizeof why, "%s is not an action: expected %s", shown, expected);
        give_up(why);
        free(shown);
    }
}

ARENA_EXPORT("arena_block") void *arena_block(size_t size) {
    void *block = arena_lend(size);
    start_interpreter();
    read_schema();
    open_view();
    if (!load_script()) load_failure = take_traceback();
    return block;
}

ARENA_EXPORT("arena_turn") void arena_turn(const uint8_t *shared, const uint8_t *own, int *action) {
    renew_view(shared, own);
    if (load_failure) give_up(load_failure);
    else if (!play(action)) give_up_with_traceback();
}

ARENA_EXPORT("arena_finish")
void arena_finish(const uint8_t *shared, const uint8_t *own, const int *all, int seats, int mine) {
    renew_view(shared, own);
    if (!load_failure && !finish(new_ranks(all, seats, mine))) give_up_with_traceback();
}
