// QuickJS itself, and the few functions that must see inside it.
#include <quickjs.c>

#include "internals.h"

static_assert(JS_NAN_BOXING && JS_TAG_INT == 0 && sizeof(JSProperty) == sizeof(JSValue), "values as below");

void renew_context(JSContext *context, uint64_t seed) {
    context->random_state = seed ? seed : 1;
    context->time_origin = js__now_ms();
}

JSValue new_blank_array(JSContext *context, int count, JSValue **items) {
    JSValue array = JS_NewArray(context);
    if (JS_IsException(array) || count == 0) return array;
    JSObject *object = JS_VALUE_GET_OBJ(array);
    *items = object->u.array.u.values = js_malloc(context, count * sizeof(JSValue));
    if (!*items) return JS_FreeValue(context, array), JS_EXCEPTION;
    object->u.array.u1.size = object->u.array.count = count;
    object->prop[0].u.value = js_int32(count);
    return array;
}

JSValue new_object_like(JSContext *context, JSValue exemplar, const JSValue *members) {
    JSShape *shape = js_dup_shape(JS_VALUE_GET_OBJ(exemplar)->shape);
    JSValue object = JS_NewObjectFromShape(context, shape, JS_CLASS_OBJECT, (JSProperty *)members);
    if (!JS_IsException(object)) JS_VALUE_GET_OBJ(object)->extensible = false;
    return object;
}

JSValue *unshared_members(JSValue value) {
    JSObject *object = JS_VALUE_GET_OBJ(value);
    return JS_REF_COUNT(object) == 1 && !object->first_weak_ref ? &object->prop->u.value : NULL;
}

[[gnu::target("simd128")]] static bool are_integers(const JSValue *items, int count) {
    JSValue all = 0;
#pragma clang loop vectorize(enable) interleave_count(4)
    for (int index = 0; index < count; index++) all |= items[index];
    return JS_VALUE_GET_TAG(all) == JS_TAG_INT;
}

JSValue *unshared_integers(JSContext *context, JSValue value, int count) {
    if (!JS_IsObject(value) || !unshared_members(value)) return NULL;
    JSObject *array = JS_VALUE_GET_OBJ(value);
    bool is_as_made = array->shape == context->array_shape && array->fast_array && array->extensible &&
                      !array->is_prototype && array->u.array.count == count &&
                      array->prop[0].u.value == js_int32(count);
    return is_as_made && are_integers(array->u.array.u.values, count) ? array->u.array.u.values : NULL;
}
