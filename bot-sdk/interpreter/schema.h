// The game's schema, read once from its JSON form. docs/abi.md describes the layout.
#pragma once
#include "value-interface.h"

typedef struct Type Type;

// A record's member, or a choice's variant.
typedef struct {
    const char *name;
    Value word;
    // For a variant: the record of what it carries, if anything, and the class of `{name: that}`.
    const Type *type;
    RecordClass wrapper;
} Member;

struct Type {
    enum { INT, BOOL, BYTE, CHOICE, RECORD, REPEAT } kind;
    // In bytes.
    int size;
    // Of members, variants or repeats.
    int count;
    Member *members;
    const Type *repeated;
    RecordClass class;
};

typedef struct {
    const char *name;
    bool is_own;
    enum { ONE, SEQUENCE, GRID } shape;
    int slot;
    const Type *type;
} Field;

static struct {
    const char *game;
    int count;
    Field *fields;
    const Type *action;
} schema;

static const Type INT_TYPE = {INT, 4}, BOOL_TYPE = {BOOL, 4}, BYTE_TYPE = {BYTE, 1};

// Borrowed from `object`.
static Value child(Value object, const char *name) {
    Value key = new_word(name), value = member_of(object, key);
    drop(key);
    drop(value);
    return value;
}

// Borrowed from `sequence`.
static Value element(Value sequence, int index) {
    Value value = item_of(sequence, index);
    drop(value);
    return value;
}

static Type *new_type(int kind, int count) {
    Type *type = allocate(1, sizeof(Type));
    *type = (Type){kind, .size = 4 * count, .count = count, .members = allocate(count, sizeof(Member))};
    return type;
}

static Member new_member(Value name, const Type *type) {
    const char *text = copy_text(name);
    return (Member){text, new_word(text), type};
}

static const Type *read_type(Value json);

// Each member is a declaration, or just the name of an integer.
static const Type *read_record_type(const char *name, Value members, bool are_names) {
    Type *type = new_type(RECORD, length_of(members));
    const char *names[type->count];
    for (int index = 0; index < type->count; index++) {
        Value member = element(members, index);
        type->members[index] = are_names ? new_member(member, &INT_TYPE)
                                         : new_member(child(member, "name"), read_type(child(member, "type")));
        names[index] = type->members[index].name;
    }
    type->class = new_record_class(name, names, type->count);
    return type;
}

static const Type *read_choice_type(const char *name, Value variants) {
    Type *type = new_type(CHOICE, length_of(variants));
    type->size = 4;
    for (int tag = 0; tag < type->count; tag++) {
        Member *variant = &type->members[tag];
        *variant = new_member(child(element(variants, tag), "name"), NULL);
        Value carries = child(element(variants, tag), "carries");
        if (length_of(carries) == 0) continue;
        variant->type = read_record_type(variant->name, carries, true);
        variant->wrapper = new_record_class(name, &variant->name, 1);
        if (type->size < 4 + variant->type->size) type->size = 4 + variant->type->size;
    }
    return type;
}

static const Type *read_type(Value json) {
    Value kind = child(json, "kind");
    if (spells(kind, "int")) return &INT_TYPE;
    if (spells(kind, "bool")) return &BOOL_TYPE;
    if (spells(kind, "byte")) return &BYTE_TYPE;
    if (spells(kind, "choice")) return read_choice_type(copy_text(child(json, "name")), child(json, "variants"));
    if (spells(kind, "record")) return read_record_type(copy_text(child(json, "name")), child(json, "members"), false);
    Type *type = new_type(REPEAT, 0);
    as_integer(child(json, "count"), &type->count);
    type->repeated = read_type(child(json, "of"));
    type->size = type->count * type->repeated->size;
    return type;
}

static void read_schema(void) {
    int len;
    char *text = fetch_text(arena_schema, &len);
    Value json = parse_json(text, len), fields = child(json, "fields");
    schema.game = copy_text(child(json, "game"));
    schema.action = read_type(child(json, "action"));
    schema.count = length_of(fields);
    schema.fields = allocate(schema.count, sizeof(Field));
    for (int index = 0; index < schema.count; index++) {
        Value field = element(fields, index), shape = child(child(field, "shape"), "kind");
        schema.fields[index] = (Field){
            .name = copy_text(child(field, "name")),
            .is_own = spells(child(field, "part"), "own"),
            .shape = spells(shape, "one") ? ONE : spells(shape, "grid") ? GRID : SEQUENCE,
            .type = read_type(child(field, "type")),
        };
        as_integer(child(field, "slot"), &schema.fields[index].slot);
    }
    drop(json);
    free(text);
}

// NULL unless this is that game. A contest's own form reads its game's fields directly.
static const Field *field_of_game(const char *game, const char *name) {
    for (int index = 0; index < schema.count && !strcmp(schema.game, game); index++) {
        if (!strcmp(schema.fields[index].name, name)) return &schema.fields[index];
    }
    return NULL;
}
