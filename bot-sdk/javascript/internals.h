// What QuickJS's own interface has no quick way to do. See internals.c.
#pragma once
#include <quickjs.h>

// Seeds `Math.random` and starts `performance.now` from zero, in a context that was made earlier.
void renew_context(JSContext *, uint64_t seed);
// An array of `count` items, which the caller must write through `*items` before anything else is allocated.
JSValue new_blank_array(JSContext *, int count, JSValue **items);
// A sealed object with the properties of `exemplar`. It takes over `members`.
JSValue new_object_like(JSContext *, JSValue exemplar, const JSValue *members);
// Such an object's members, if nothing but the caller could notice a change to them. Otherwise NULL.
JSValue *unshared_members(JSValue object);
// Likewise the items of an ordinary array of `count` integers.
JSValue *unshared_integers(JSContext *, JSValue array, int count);
