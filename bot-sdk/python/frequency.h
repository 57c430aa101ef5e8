// The Frequency contest's own form of entry: `def bot(info, me, round)`, which returns `[target, stat, increase]`.
#pragma once
#include "value.h"

#include "../interpreter/view.h"

static struct {
    const Field *me, *round, *pieces;
    // What the entry knows each piece by.
    Value *tokens;
} frequency;

typedef struct {
    int owner, score, tenths;
} Piece;

// Returns whether the game is Frequency.
static bool open_frequency(void) {
    frequency.me = field_of_game("frequency", "me");
    frequency.round = field_of_game("frequency", "round");
    frequency.pieces = field_of_game("frequency", "pieces");
    return frequency.me && frequency.round && frequency.pieces;
}

// The entry's own pieces have its name, as its clones did.
static void name_pieces(Value piece_class, Value entry, const Piece *pieces, int count) {
    frequency.tokens = allocate(count, sizeof(Value));
    for (int index = 0; index < count; index++) {
        int owner = pieces[index].owner;
        Value name = owner == pieces[*slot_of(frequency.me)].owner ? hold(((PyFunctionObject *)entry)->func_name)
                                                                   : made(PyUnicode_FromFormat("player%d", owner));
        frequency.tokens[index] = made(PyObject_CallOneArg(piece_class, name));
        drop(name);
    }
}

// `[token, score, frequency]` for each piece, in a new order on every call: entries rely on that to break ties.
static Value new_info(const Piece *pieces, int count) {
    Value info = made(PyList_New(count)), *rows = PySequence_Fast_ITEMS(info);
    for (int index = 0; index < count; index++) {
        Value row = made(PyList_New(3));
        PyList_SET_ITEM(row, 0, hold(frequency.tokens[index]));
        PyList_SET_ITEM(row, 1, new_integer(pieces[index].score));
        PyList_SET_ITEM(row, 2, made(PyFloat_FromDouble(pieces[index].tenths / 10.0)));
        int place = arena_random_below(index + 1);
        rows[index] = rows[place];
        rows[place] = row;
    }
    return info;
}

// Returns false if that raised an exception.
static bool read_frequency_answer(Value answer, int count, int *action) {
    Value parts = PySequence_Fast(answer, "an entry must return [target, stat, increase]");
    if (!parts) return false;
    int target = count;
    if (Py_SIZE(parts) >= 3) {
        for (target = 0; target < count && frequency.tokens[target] != PySequence_Fast_GET_ITEM(parts, 0);) target++;
    }
    Value stat = item_of(parts, 1), increase = item_of(parts, 2);
    action[0] = target;
    bool fits = target < count && (as_flag(stat, &action[1]) || as_integer(stat, &action[1])) && !(action[1] & ~1);
    if (fits) action[2] = PyObject_IsTrue(increase);
    else PyErr_Format(PyExc_ValueError, "%.80R is not [a bot from `info`, 0 or 1, increase]", answer);
    drop(stat), drop(increase), drop(parts);
    return !PyErr_Occurred();
}

static bool play_frequency_entry(Value entry, Value piece_class, int *action) {
    const Piece *pieces = elements_of(frequency.pieces);
    int count = slot_of(frequency.pieces)[1];
    if (!frequency.tokens) name_pieces(piece_class, entry, pieces, count);
    Value info = new_info(pieces, count), round = new_integer(*slot_of(frequency.round));
    Value me = frequency.tokens[*slot_of(frequency.me)];
    Value answer = PyObject_Vectorcall(entry, (Value[]){info, me, round}, 3, NULL);
    bool is_read = answer && read_frequency_answer(answer, count, action);
    drop(info), drop(round), drop(answer);
    return is_read;
}
