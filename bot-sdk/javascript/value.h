// Values in QuickJS. A record is a frozen object, and a sequence is a plain array: frozen ones are slower.
#pragma once
#include "internals.h"
#include <strings.h>

typedef JSValue Value;
// An object with the record's properties.
typedef JSValue RecordClass;
#define NOTHING JS_UNINITIALIZED

#include "../interpreter/value-interface.h"

static JSContext *context;

static Value made(Value value) {
    if (JS_IsException(value)) out_of_memory();
    return value;
}

// A getter or a proxy in a script's answer may throw.
static Value unless_thrown(Value value) {
    if (!JS_IsException(value)) return value;
    drop(JS_GetException(context));
    return NOTHING;
}

static Value hold(Value value) { return JS_DupValue(context, value); }
static void drop(Value value) { JS_VALUE_HAS_REF_COUNT(value) ? JS_FreeValue(context, value) : (void)0; }
static bool is_nothing(Value value) { return JS_IsUninitialized(value); }
static bool is_same(Value one, Value other) { return one == other; }

static Value new_integer(int integer) { return JS_NewInt32(context, integer); }
static Value new_flag(bool flag) { return JS_NewBool(context, flag); }
static Value new_word(const char *word) { return made(JS_NewAtomString(context, word)); }
static Value new_sequence(const Value *items, int count) { return made(JS_NewArrayFrom(context, count, items)); }
static Value parse_json(const char *text, int len) { return made(JS_ParseJSON(context, text, len, "schema")); }

static Value new_bytes(const uint8_t *bytes, int len) {
    Value buffer = made(JS_NewArrayBuffer(context, (uint8_t *)bytes, len, 0, NULL, NULL, false));
    JS_SetImmutableArrayBuffer(buffer, true);
    Value array = JS_NewTypedArray(context, 3, (Value[]){buffer, JS_UNDEFINED, JS_UNDEFINED}, JS_TYPED_ARRAY_UINT8);
    drop(buffer);
    return made(array);
}

static RecordClass new_record_class(const char *, const char *const *members, int count) {
    Value exemplar = made(JS_NewObject(context));
    while (count--) JS_DefinePropertyValueStr(context, exemplar, *members++, JS_NULL, JS_PROP_ENUMERABLE);
    return exemplar;
}

static Value new_record(RecordClass class, const Value *members) {
    return made(new_object_like(context, class, members));
}

static Value *members_to_reuse(Value record) { return unshared_members(record); }

static void freeze(Value sequence) { JS_FreezeObject(context, sequence); }

static bool as_integer(Value value, int *integer) {
    double number;
    if (!JS_IsNumber(value) || JS_ToFloat64(context, &number, value)) return false;
    return number >= INT32_MIN && number <= INT32_MAX && (*integer = number) == number;
}

static bool as_flag(Value value, int *flag) {
    *flag = JS_VALUE_GET_BOOL(value);
    return JS_IsBool(value);
}

static bool spells(Value value, const char *word) {
    size_t len;
    const char *text = JS_IsString(value) ? JS_ToCStringLen(context, &len, value) : NULL;
    if (!text) return false;
    bool is_word = len == strlen(word) && !strcasecmp(text, word);
    JS_FreeCString(context, text);
    return is_word;
}

static char *copy_text(Value value) {
    const char *text = JS_ToCString(context, value);
    char *copy = text ? strdup(text) : NULL;
    if (!copy) out_of_memory();
    JS_FreeCString(context, text);
    return copy;
}

static int length_of(Value value) {
    int64_t length;
    return JS_IsArray(value) && !JS_GetLength(context, value, &length) && length <= INT32_MAX ? length : -1;
}

static Value item_of(Value sequence, int index) {
    return unless_thrown(JS_GetPropertyUint32(context, sequence, index));
}

static Value keys_of(Value object) {
    if (!JS_IsObject(object) || JS_IsArray(object)) return NOTHING;
    JSPropertyEnum *names;
    uint32_t count;
    if (JS_GetOwnPropertyNames(context, &names, &count, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY)) {
        return unless_thrown(JS_EXCEPTION);
    }
    Value *keys = allocate(count, sizeof(Value));
    for (uint32_t index = 0; index < count; index++) keys[index] = JS_AtomToString(context, names[index].atom);
    Value sequence = new_sequence(keys, count);
    free(keys);
    JS_FreePropertyEnum(context, names, count);
    return sequence;
}

static Value member_of(Value object, Value key) {
    JSAtom atom = JS_ValueToAtom(context, key);
    Value member = unless_thrown(JS_GetProperty(context, object, atom));
    JS_FreeAtom(context, atom);
    return JS_IsUndefined(member) || JS_IsNull(member) ? NOTHING : member;
}
