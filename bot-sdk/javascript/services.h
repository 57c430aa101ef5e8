// The `host` object that prelude.js is given, which describes each function.
#pragma once
#include "value.h"

#define SERVICE(name) static Value name(JSContext *, Value, int, Value *arguments)

SERVICE(host_log) {
    size_t len;
    const char *text = JS_ToCStringLen(context, &len, arguments[0]);
    if (!text) return JS_EXCEPTION;
    arena_host_log(text, len);
    JS_FreeCString(context, text);
    return JS_UNDEFINED;
}

SERVICE(host_fuel_left) { return JS_NewInt64(context, arena_fuel_left()); }

SERVICE(host_clock) { return JS_NewInt64(context, arena_clock()); }

static Value get(const char *key, int key_len, Value as_bytes) {
    int len;
    char *stored = fetch_stored(key, key_len, &len);
    if (!stored) return JS_UNDEFINED;
    Value value = JS_ToBool(context, as_bytes) ? JS_NewUint8ArrayCopy(context, (uint8_t *)stored, len)
                                               : JS_NewStringLen(context, stored, len);
    free(stored);
    return value;
}

static Value set(const char *key, int key_len, Value value) {
    size_t len;
    bool is_text = JS_IsString(value);
    const void *bytes =
        is_text ? (void *)JS_ToCStringLen(context, &len, value) : JS_GetUint8Array(context, &len, value);
    if (!bytes) return JS_EXCEPTION;
    const char *refusal = store(key, key_len, bytes, len);
    if (is_text) JS_FreeCString(context, bytes);
    return refusal ? JS_ThrowRangeError(context, "%s", refusal) : JS_UNDEFINED;
}

static Value remove_key(const char *key, int key_len, Value) { return new_flag(arena_host_remove(key, key_len)); }

static Value key_after(const char *key, int key_len, Value) {
    char next[ARENA_KEY_SIZE];
    int len = arena_host_next(key, key_len, next, sizeof next);
    return len < 0 ? JS_UNDEFINED : JS_NewStringLen(context, next, len);
}

static Value host_storage(JSContext *, Value, int, Value *arguments, int operation) {
    static Value (*const OPERATIONS[])(const char *, int, Value) = {get, set, remove_key, key_after};
    size_t len;
    const char *key = JS_ToCStringLen(context, &len, arguments[0]);
    if (!key) return JS_EXCEPTION;
    Value result = OPERATIONS[operation](key, len, arguments[1]);
    JS_FreeCString(context, key);
    return result;
}

SERVICE(host_compile) {
    size_t len;
    const char *source = JS_ToCStringLen(context, &len, arguments[0]);
    if (!source) return JS_EXCEPTION;
    Value compiled = JS_Eval(context, source, len, "script", JS_EVAL_FLAG_COMPILE_ONLY);
    JS_FreeCString(context, source);
    return compiled;
}

SERVICE(host_run) { return JS_EvalFunction(context, hold(arguments[0])); }

static Value new_host(void) {
    static const JSCFunctionListEntry SERVICES[] = {
        JS_CFUNC_DEF("log", 1, host_log),
        JS_CFUNC_DEF("fuelLeft", 0, host_fuel_left),
        JS_CFUNC_DEF("clock", 0, host_clock),
        JS_CFUNC_MAGIC_DEF("get", 2, host_storage, 0),
        JS_CFUNC_MAGIC_DEF("set", 2, host_storage, 1),
        JS_CFUNC_MAGIC_DEF("remove", 2, host_storage, 2),
        JS_CFUNC_MAGIC_DEF("keyAfter", 2, host_storage, 3),
        JS_CFUNC_DEF("compile", 1, host_compile),
        JS_CFUNC_DEF("run", 1, host_run),
    };
    Value host = made(JS_NewObject(context));
    JS_SetPropertyFunctionList(context, host, SERVICES, sizeof SERVICES / sizeof *SERVICES);
    return host;
}
