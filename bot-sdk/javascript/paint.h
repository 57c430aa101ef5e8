// The Paint contest's own form of entry: `function(myself, grid, bots, gameInfo)`, given fresh arrays on every call.
#pragma once
#include "value.h"

#include "../interpreter/view.h"

enum { MOST_PLAYERS = 255 };

static struct {
    const Field *me, *board, *players, *round, *rounds;
    // The entry's `this`.
    Value self;
    // The last call's arrays of integers.
    Value last_me, last_players[MOST_PLAYERS], last_columns[3 * MOST_PLAYERS];
} paint;

// Returns whether the game is Paint.
static bool open_paint(void) {
    paint.me = field_of_game("paint", "me");
    paint.board = field_of_game("paint", "board");
    paint.players = field_of_game("paint", "players");
    paint.round = field_of_game("paint", "round");
    paint.rounds = field_of_game("paint", "rounds");
    paint.self = made(JS_NewObject(context));
    return paint.me && paint.board && paint.players && paint.round && paint.rounds;
}

// Returns the items to fill in. An array that the entry has not kept is as good as a fresh one, and much cheaper.
static Value *renew(Value *array, int count) {
    Value *items = unshared_integers(context, *array, count);
    if (items) return items;
    drop(*array);
    *array = made(new_blank_array(context, count, &items));
    return items;
}

// `[id, x, y]`.
static void renew_player(Value *player, const int *words) {
    Value *items = renew(player, 3);
    for (int index = 0; index < 3; index++) items[index] = new_integer(words[index]);
}

static Value new_players(void) {
    const int count = slot_of(paint.players)[1], *words = elements_of(paint.players);
    for (int index = 0; index < count; index++) renew_player(&paint.last_players[index], words + 3 * index);
    return share(paint.last_players, count);
}

// `grid[x][y]`.
static Value new_columns(void) {
    const int width = slot_of(paint.board)[1], height = slot_of(paint.board)[2];
    for (int x = 0; x < width; x++) {
        const uint8_t *cell = (const uint8_t *)elements_of(paint.board) + x;
        Value *item = renew(&paint.last_columns[x], height);
#pragma clang loop unroll_count(8)
        for (Value *end = item + height; item < end; cell += width) *item++ = new_integer(*cell);
    }
    return share(paint.last_columns, width);
}

static Value call_paint_entry(Value entry) {
    // A plugin may take Paint's name.
    if (slot_of(paint.players)[1] > MOST_PLAYERS || slot_of(paint.board)[1] > 3 * MOST_PLAYERS) {
        return JS_ThrowRangeError(context, "this game is too large for an entry in the contest's form");
    }
    Value rounds[] = {new_integer(*slot_of(paint.round)), new_integer(*slot_of(paint.rounds))};
    renew_player(&paint.last_me, slot_of(paint.me));
    Value arguments[] = {hold(paint.last_me), new_columns(), new_players(), new_sequence(rounds, 2)};
    Value answer = JS_Call(context, entry, paint.self, 4, arguments);
    for (int index = 0; index < 4; index++) drop(arguments[index]);
    return answer;
}

// The contest compared with `==`, and anything that is no direction waited. Returns false if comparing threw.
static bool read_paint_answer(Value answer, int *action) {
    for (int tag = 0; tag < schema.action->count; tag++) {
        const Member *move = &schema.action->members[tag];
        int is_equal = JS_IsEqual(context, answer, move->word);
        if (is_equal || !strcmp(move->name, "wait")) *action = tag;
        if (is_equal) return is_equal > 0;
    }
    return true;
}
