// The view as script values. A field is made when a turn first reads it, from the values of the last time wherever
// their bytes have not changed. Bytes themselves are never copied, so a big board costs one reference for each row.
#pragma once
#include "schema.h"

typedef struct {
    // For this turn, or NOTHING.
    Value value;
    // The elements made so far and the words that they were made from, or else the rows of a grid of bytes.
    Value *elements;
    int *words;
    int count;
} Shown;

static struct {
    const uint8_t *shared, *own;
    Shown *fields;
} view;

static const uint8_t *part_of(const Field *field) { return field->is_own ? view.own : view.shared; }

// The value, or the descriptor: offset and length, or offset, width and height.
static const int *slot_of(const Field *field) { return (const int *)(part_of(field) + field->slot); }

static const void *elements_of(const Field *field) { return part_of(field) + slot_of(field)[0]; }

static Value decode_compound(const Type *type, const int *words);

static inline Value decode(const Type *type, const int *words) {
    return type->kind == INT ? new_integer(*words) : decode_compound(type, words);
}

static Value decode_compound(const Type *type, const int *words) {
    if (type->kind == BOOL) return new_flag(*words);
    if (type->kind == CHOICE) {
        const Member *variant = &type->members[*words];
        if (!variant->type) return hold(variant->word);
        return new_record(variant->wrapper, (Value[]){decode(variant->type, words + 1)});
    }
    Value members[type->count];
    for (int index = 0; index < type->count; index++) members[index] = decode(type->members[index].type, words + index);
    return new_record(type->class, members);
}

// Brings the first `count` elements up to date.
static void refresh(Shown *shown, const Type *type, const int *words, int count) {
    int known = shown->count, width = type->size / 4;
    if (count > known) {
        shown->elements = realloc(shown->elements, count * sizeof(Value));
        shown->words = realloc(shown->words, count * type->size);
        if (!shown->elements || !shown->words) out_of_memory();
        shown->count = count;
    }
    int *last = shown->words;
    for (int index = 0; index < count; index++, words += width, last += width) {
        int changes = index >= known;
        for (int word = 0; word < width; word++) {
            changes |= last[word] ^ words[word];
            last[word] = words[word];
        }
        if (!changes) continue;
        if (index < known) drop(shown->elements[index]);
        shown->elements[index] = decode(type, words);
    }
}

static Value share(const Value *items, int count) {
    for (int index = 0; index < count; index++) hold(items[index]);
    return new_sequence(items, count);
}

static Value show_bytes(const Field *field, Shown *shown) {
    const uint8_t *bytes = elements_of(field);
    int width = slot_of(field)[1];
    if (field->shape == SEQUENCE) return new_bytes(bytes, width);
    if (!shown->elements) {
        shown->count = slot_of(field)[2];
        shown->elements = allocate(shown->count, sizeof(Value));
        for (int y = 0; y < shown->count; y++) shown->elements[y] = new_bytes(bytes + y * width, width);
    }
    return share(shown->elements, shown->count);
}

static Value show(const Field *field, Shown *shown) {
    const int *slot = slot_of(field);
    if (field->type->kind == BYTE) return show_bytes(field, shown);
    if (field->shape == ONE) return decode(field->type, slot);
    int width = slot[1], height = field->shape == GRID ? slot[2] : 1;
    refresh(shown, field->type, elements_of(field), width * height);
    if (field->shape == SEQUENCE) return share(shown->elements, width);
    Value *rows = allocate(height, sizeof(Value));
    for (int y = 0; y < height; y++) rows[y] = share(shown->elements + y * width, width);
    Value grid = new_sequence(rows, height);
    free(rows);
    return grid;
}

static Value view_field(int index) {
    Shown *shown = &view.fields[index];
    if (is_nothing(shown->value)) shown->value = show(&schema.fields[index], shown);
    return hold(shown->value);
}

static void open_view(void) {
    view.fields = allocate(schema.count, sizeof(Shown));
    for (int index = 0; index < schema.count; index++) view.fields[index].value = NOTHING;
}

static void renew_view(const uint8_t *shared, const uint8_t *own) {
    view.shared = shared;
    view.own = own;
    for (Shown *shown = view.fields; shown < view.fields + schema.count; shown++) {
        Value stale = shown->value;
        shown->value = NOTHING;
        drop(stale);
    }
}

static Value new_ranks(const int *all, int seats, int mine) {
    Value ranks[seats];
    for (int index = 0; index < seats; index++) ranks[index] = new_integer(all[index]);
    RecordClass class = new_record_class("Ranks", (const char *[]){"mine", "all"}, 2);
    return new_record(class, (Value[]){new_integer(mine), new_sequence(ranks, seats)});
}
