// The Paint contest's own form of entry: `function(myself, grid, bots, gameInfo)`, given fresh arrays on every call.
#pragma once
#include "value.h"

#include "../interpreter/view.h"

static struct {
    const Field *me, *board, *players, *round, *rounds;
    // The entry's `this`.
    Value self;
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

// `[id, x, y]`.
static Value new_player(const int *words) {
    return new_sequence((Value[]){new_integer(words[0]), new_integer(words[1]), new_integer(words[2])}, 3);
}

static Value new_players(void) {
    const int count = slot_of(paint.players)[1], *words = elements_of(paint.players);
    Value players[count + 1];
    for (int index = 0; index < count; index++) players[index] = new_player(words + 3 * index);
    return new_sequence(players, count);
}

// `grid[x][y]`.
static Value new_columns(void) {
    const int width = slot_of(paint.board)[1], height = slot_of(paint.board)[2];
    Value columns[width], column[height];
    for (int x = 0; x < width; x++) {
        const uint8_t *cells = (const uint8_t *)elements_of(paint.board) + x;
#pragma clang loop unroll_count(8)
        for (int y = 0; y < height; y++) column[y] = new_integer(cells[y * width]);
        columns[x] = new_sequence(column, height);
    }
    return new_sequence(columns, width);
}

static Value call_paint_entry(Value entry) {
    Value rounds[] = {new_integer(*slot_of(paint.round)), new_integer(*slot_of(paint.rounds))};
    Value arguments[] = {new_player(slot_of(paint.me)), new_columns(), new_players(), new_sequence(rounds, 2)};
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
