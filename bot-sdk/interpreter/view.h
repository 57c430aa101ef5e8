// The view as script values. A field is made when a turn first reads it, from the values of the last time wherever
// their bytes have not changed. Bytes themselves are never copied, so a board costs the same at any size.
#pragma once
#include "schema.h"

typedef struct {
    // For this turn, or NOTHING.
    Value value;
    // Whether that value is read in place, and so serves every turn.
    bool is_lasting;
    // The elements made so far, and the words that they were made from.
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

// Brings an element, and the words that it was last made from, up to date.
static inline void update(Value *element, const Type *type, int *last, const int *words, int width) {
    int index = 0;
    while (last[index] == words[index]) {
        if (++index == width) return;
    }
    Value *members = type->kind == RECORD ? members_to_reuse(*element) : NULL;
    for (; index < width; index++) {
        last[index] = words[index];
        if (!members) continue;
        drop(members[index]);
        members[index] = decode(type->members[index].type, words + index);
    }
    if (members) return;
    drop(*element);
    *element = decode(type, words);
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
    for (Value *element = shown->elements, *end = element + count; element < end; element++) {
        if (element < shown->elements + known) update(element, type, last, words, width);
        else *element = decode(type, memcpy(last, words, type->size));
        words += width, last += width;
    }
}

static Value share(const Value *items, int count) {
    for (int index = 0; index < count; index++) hold(items[index]);
    return new_sequence(items, count);
}

static Value show_grid(const Field *field, Shown *shown) {
    int width = slot_of(field)[1], height = slot_of(field)[2];
    const uint8_t *cells = elements_of(field);
    bool is_bytes = field->type->kind == BYTE;
    if (!is_bytes) refresh(shown, field->type, elements_of(field), width * height);
    Value *rows = allocate(height, sizeof(Value));
    for (int y = 0; y < height; y++) {
        rows[y] = is_bytes ? new_bytes(cells + y * width, width) : share(shown->elements + y * width, width);
    }
    Value grid = new_sequence(rows, height);
    free(rows);
    if (is_bytes) freeze(grid);
    shown->is_lasting = is_bytes;
    return grid;
}

static Value show(const Field *field, Shown *shown) {
    const int *slot = slot_of(field);
    if (field->shape == GRID) return show_grid(field, shown);
    if (field->type->kind == BYTE) return new_bytes(elements_of(field), slot[1]);
    if (field->shape == SEQUENCE) {
        refresh(shown, field->type, elements_of(field), slot[1]);
        return share(shown->elements, slot[1]);
    }
    if (field->type->kind != RECORD) return decode(field->type, slot);
    refresh(shown, field->type, slot, 1);
    return hold(*shown->elements);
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
        if (shown->is_lasting) continue;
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
