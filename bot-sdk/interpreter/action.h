// From what a script returns to an action's words. The forms are those of the JSON door, in docs/abi.md.
#pragma once
#include "schema.h"

// What would have been accepted, once reading has failed.
static char expected[1024];

[[gnu::format(printf, 1, 2)]] static bool expect(const char *format, ...) {
    size_t len = strlen(expected);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected + len, sizeof expected - len, format, arguments);
    va_end(arguments);
    return false;
}

static void expect_members(const Type *record) {
    for (int index = 0; index < record->count; index++) expect("%s%s", index ? ", " : "", record->members[index].name);
}

static bool expect_choice(const Type *choice) {
    for (int tag = 0; tag < choice->count; tag++) {
        const Member *variant = &choice->members[tag];
        expect(variant->type ? "%s{\"%s\": {" : "%s\"%s\"", tag ? ", " : "one of ", variant->name);
        if (!variant->type) continue;
        expect_members(variant->type);
        expect("}}");
    }
    return false;
}

// -1 if it names no variant.
static int tag_of(const Type *choice, Value name) {
    for (int tag = 0; tag < choice->count; tag++) {
        if (is_same(name, choice->members[tag].word)) return tag;
    }
    for (int tag = 0; tag < choice->count; tag++) {
        if (spells(name, choice->members[tag].name)) return tag;
    }
    return -1;
}

static bool read_value(const Type *type, Value value, int *words);

static bool read_object(const Type *record, Value object, int *words) {
    Value keys = keys_of(object);
    bool fits = !is_nothing(keys);
    for (int index = fits ? length_of(keys) : 0; fits && index--;) {
        Value key = item_of(keys, index);
        fits = tag_of(record, key) >= 0;
        drop(key);
    }
    drop(keys);
    if (!fits) {
        expect("an object with the keys ");
        expect_members(record);
    }
    for (int index = 0; fits && index < record->count; index++) {
        const Member *member = &record->members[index];
        Value value = member_of(object, member->word);
        fits = read_value(member->type, value, words + index) || expect(" for `%s`", member->name);
        drop(value);
    }
    return fits;
}

static bool read_choice(const Type *choice, Value value, int *words) {
    *words = tag_of(choice, value);
    if (*words >= 0) return !choice->members[*words].type || expect_choice(choice);
    Value keys = keys_of(value), key = !is_nothing(keys) && length_of(keys) == 1 ? item_of(keys, 0) : NOTHING;
    *words = is_nothing(key) ? -1 : tag_of(choice, key);
    bool fits;
    if (*words < 0) {
        fits = expect_choice(choice);
    } else {
        static const Type NO_MEMBERS = {RECORD};
        Value carried = member_of(value, key);
        fits = read_object(choice->members[*words].type ?: &NO_MEMBERS, carried, words + 1);
        drop(carried);
    }
    drop(key);
    drop(keys);
    return fits;
}

// A record that has only flags and one choice may be given as that choice.
static bool read_record(const Type *record, Value value, int *words) {
    int others = 0, last = 0;
    for (int index = 0; index < record->count; index++) {
        if (record->members[index].type->kind != BOOL) others++, last = index;
    }
    const Type *only = record->members[last].type;
    int tag = others == 1 && only->kind == CHOICE ? tag_of(only, value) : -1;
    if (tag < 0) return read_object(record, value, words);
    words[last] = tag;
    return true;
}

static bool read_repeat(const Type *repeat, Value value, int *words) {
    bool fits = length_of(value) == repeat->count || expect("an array of %d", repeat->count);
    for (int index = 0; fits && index < repeat->count; index++) {
        Value item = item_of(value, index);
        fits = read_value(repeat->repeated, item, words + index * repeat->repeated->size / 4);
        drop(item);
    }
    return fits;
}

static bool read_value(const Type *type, Value value, int *words) {
    switch (type->kind) {
    case CHOICE: return read_choice(type, value, words);
    case RECORD: return read_record(type, value, words);
    case REPEAT: return read_repeat(type, value, words);
    case BOOL: return is_nothing(value) || as_flag(value, words) || expect("true or false");
    default: return (!is_nothing(value) && as_integer(value, words)) || expect("a 32-bit integer");
    }
}

// The host has zeroed all of `words` but the first.
static bool read_action(Value answer, int *words) {
    *expected = *words = 0;
    return read_value(schema.action, answer, words);
}
