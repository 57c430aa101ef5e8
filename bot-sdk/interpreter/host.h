// The host's services, as an interpreter uses them. The other headers in this folder serve any script language: each
// is written on the `Value` operations that the language's own value.h defines. See value-interface.h.
#pragma once
#include "../c/sdk.h"
#include <stdlib.h>

ARENA_IMPORT("give_up") void arena_give_up(const char *text, int len);
ARENA_IMPORT("schema") int arena_schema(char *buffer, int capacity);
ARENA_IMPORT("script") int arena_script(char *buffer, int capacity);

// For what a script cannot be told about, because the interpreter's own state is incomplete.
[[noreturn]] static void out_of_memory(void) {
    arena_log("the interpreter ran out of memory: keep less, or raise `limits.memory`");
    __builtin_trap();
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) out_of_memory();
    return memory;
}

// The caller frees it.
static char *fetch_text(int (*import)(char *, int), int *len) {
    *len = import(NULL, 0);
    char *text = allocate(*len, 1);
    import(text, *len);
    return text;
}

// The script, without a byte order mark and with plain line ends.
static char *fetch_script(int *len) {
    char *text = fetch_text(arena_script, len), *kept = text;
    for (const char *next = text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3); next < text + *len; next++) {
        if (*next != '\r') *kept++ = *next;
        else if (next[1] != '\n') *kept++ = '\n';
    }
    *kept = 0;
    *len = kept - text;
    return text;
}

// NULL if there is no such key. The caller frees it.
static char *fetch_stored(const char *key, int key_len, int *len) {
    *len = arena_host_get(key, key_len, NULL, 0);
    if (*len < 0) return NULL;
    char *value = allocate(*len, 1);
    arena_host_get(key, key_len, value, *len);
    return value;
}

// Returns why the value was refused, or NULL.
static const char *store(const char *key, int key_len, const void *value, int len) {
    switch (arena_host_set(key, key_len, value, len)) {
    case ARENA_OVER_QUOTA: return "the storage quota is used up: remove something, or store less";
    case ARENA_BAD_KEY: return "a storage key must be 1 to 255 bytes of UTF-8";
    default: return NULL;
    }
}
