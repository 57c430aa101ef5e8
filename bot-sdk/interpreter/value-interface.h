// What a language's value.h defines, beside the types `Value` and `RecordClass` and the constant `NOTHING`.
// A caller drops every Value that it is returned. Arguments are borrowed unless said otherwise.
#pragma once
#include "host.h"

static Value hold(Value);
static void drop(Value);
static bool is_nothing(Value);
static bool is_same(Value, Value);

static Value new_integer(int);
static Value new_flag(bool);
// The same object as the script's own literal, so that comparing them is quick.
static Value new_word(const char *);
// Read in place, and read-only.
static Value new_bytes(const uint8_t *, int len);
// These two take over the values that they are given.
static Value new_sequence(const Value *items, int count);
static Value new_record(RecordClass, const Value *members);
static RecordClass new_record_class(const char *name, const char *const *members, int count);
// A record's members, if the caller holds the only reference to it and so may replace them. Otherwise NULL.
static Value *members_to_reuse(Value record);
// Makes a sequence safe to show in more than one turn.
static void freeze(Value sequence);
static Value parse_json(const char *, int len);

static bool as_integer(Value, int *);
static bool as_flag(Value, int *);
// Whether it is this word, in any letter case.
static bool spells(Value, const char *);
// The caller frees it.
static char *copy_text(Value);
// -1 unless it is a sequence.
static int length_of(Value);
static Value item_of(Value sequence, int index);
// A sequence, or NOTHING unless it is an object.
static Value keys_of(Value);
// NOTHING if it is absent or null.
static Value member_of(Value object, Value key);
