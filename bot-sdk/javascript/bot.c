// The JavaScript interpreter: QuickJS behind the turn exports. What need not be quick is in prelude.js.
#include "value.h"

#include "../interpreter/exports.h"
#include "paint.h"
#include "services.h"

// Runaway recursion must pass this before it passes the sandbox's limit on call depth, to be a `RangeError`.
enum { STACK_LIMIT = 3 << 20 };

static const char PRELUDE[] = {
#embed "prelude.js" suffix(, 0)
};

// What prelude.js returns.
static Value prelude;
static Value view_object, turn_function, finish_function;
static bool is_paint_entry;

// Takes over `argument`.
static Value call(Value function, Value argument) {
    Value result = JS_Call(context, function, JS_UNDEFINED, 1, &argument);
    drop(argument);
    return result;
}

static char *text_from_prelude(const char *function, Value argument) {
    Value text = call(child(prelude, function), argument);
    char *copy = copy_text(text);
    drop(text);
    return copy;
}

static char *take_traceback(void) { return text_from_prelude("traceback", JS_GetException(context)); }

static char *describe(Value value) { return text_from_prelude("describe", hold(value)); }

static int random_bytes(void *, uint8_t *bytes, size_t len) {
    arena_random_fill(bytes, len);
    return 0;
}

// The build calls this and keeps the memory that results, so a match finds it done.
ARENA_EXPORT("arena_prepare") void prepare(void) {
    JSRuntime *runtime = JS_NewRuntime3(&(JSRuntimeOptions){JS_RUNTIME_OPTIONS_VERSION, .random_bytes = random_bytes});
    if (!runtime || !(context = JS_NewContext(runtime))) out_of_memory();
    JS_SetMaxStackSize(runtime, STACK_LIMIT);
    prelude = made(call(made(JS_Eval(context, PRELUDE, sizeof PRELUDE - 1, "prelude", 0)), new_host()));
}

static void start_interpreter(void) {
    if (!context) prepare();
    uint64_t seed;
    arena_random_fill(&seed, sizeof seed);
    renew_context(context, seed);
}

static Value get_field(JSContext *, Value, int, Value *, int index) { return view_field(index); }

static Value new_view_object(void) {
    Value object = made(JS_NewObject(context));
    for (int index = 0; index < schema.count; index++) {
        const char *name = schema.fields[index].name;
        Value getter = made(JS_NewCFunctionMagic(context, get_field, name, 0, JS_CFUNC_generic_magic, index));
        JS_DefinePropertyGetSet(context, object, JS_NewAtom(context, name), getter, JS_UNDEFINED, JS_PROP_ENUMERABLE);
    }
    JS_PreventExtensions(context, object);
    return object;
}

// Runs the promise callbacks that a call has made ready. An `async` function's result is what it resolved to.
static Value settle(Value result) {
    if (JS_IsException(result)) return result;
    JSContext *failed;
    for (JSRuntime *runtime = JS_GetRuntime(context); JS_IsJobPending(runtime);) {
        if (JS_ExecutePendingJob(runtime, &failed) < 0) return drop(result), JS_EXCEPTION;
    }
    JSPromiseStateEnum state = JS_IsObject(result) ? JS_PromiseState(context, result) : JS_PROMISE_NOT_A_PROMISE;
    if (state != JS_PROMISE_FULFILLED && state != JS_PROMISE_REJECTED) return result;
    Value outcome = JS_PromiseResult(context, result);
    drop(result);
    return state == JS_PROMISE_FULFILLED ? outcome : JS_Throw(context, outcome);
}

static bool load_script(void) {
    view_object = new_view_object();
    int len;
    char *source = fetch_script(&len);
    Value arguments[] = {made(JS_NewStringLen(context, source, len)), new_flag(open_paint())};
    free(source);
    Value bot = settle(JS_Call(context, child(prelude, "load"), JS_UNDEFINED, 2, arguments));
    if (JS_IsException(bot)) return false;
    is_paint_entry = !is_nothing(child(bot, "entry"));
    turn_function = child(bot, is_paint_entry ? "entry" : "turn");
    finish_function = child(bot, "finish");
    return true;
}

static bool play(int *action) {
    Value answer = settle(is_paint_entry ? call_paint_entry(turn_function)
                                         : JS_Call(context, turn_function, JS_UNDEFINED, 1, &view_object));
    if (JS_IsException(answer)) return false;
    bool is_read = true;
    if (is_paint_entry) is_read = read_paint_answer(answer, action);
    else answer_with(answer, action);
    drop(answer);
    return is_read;
}

static bool finish(Value ranks) {
    if (is_nothing(finish_function)) return true;
    return !JS_IsException(settle(JS_Call(context, finish_function, JS_UNDEFINED, 2, (Value[]){view_object, ranks})));
}

ARENA_EXPORT("arena_interprets_javascript") void name_language(void) {}
