// Fits CPython to the sandbox's memory and call depth.
#pragma once
#include "value.h"

// Calls from Python to Python use no stack. Those that pass through C, such as through `functools.cache`, do, and must
// run out here, as a `RecursionError`, before they reach the sandbox's limit on call depth.
enum { RECURSION_LIMIT = 10000, NESTED_EVALUATIONS = 3000, STACK_RESERVE = 256 << 10 };

// engine.sh has CPython call this to run every frame that C asks for.
Value evaluate_frame(PyThreadState *thread, struct _PyInterpreterFrame *frame, int is_thrown) {
    static int nested;
    // The stack comes first in memory, so its address is the room that is left.
    if (nested == NESTED_EVALUATIONS || (uintptr_t)__builtin_frame_address(0) < STACK_RESERVE) {
        PyErr_SetString(PyExc_RecursionError, "maximum recursion depth exceeded");
        return NULL;
    }
    nested++;
    Value result = _PyEval_EvalFrameDefault(thread, frame, is_thrown);
    nested--;
    return result;
}

// Zig's `malloc` would round each block of small objects, with its header, up to twice the size.
enum { BLOCK_SIZE = 256 << 10 };
static void *free_blocks;

static void *take_block(void *, size_t size) {
    if (size != BLOCK_SIZE) return malloc(size);
    void *block = free_blocks;
    if (block) return free_blocks = *(void **)block, block;
    size_t first_page = __builtin_wasm_memory_grow(0, BLOCK_SIZE >> 16);
    return first_page == SIZE_MAX ? NULL : (void *)(first_page << 16);
}

static void return_block(void *, void *block, size_t size) {
    if (size != BLOCK_SIZE) return free(block);
    *(void **)block = free_blocks;
    free_blocks = block;
}
