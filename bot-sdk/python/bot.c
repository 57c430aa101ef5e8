// The Python interpreter: CPython behind both doors. What need not be quick is in _prelude.py.
#include "value.h"

#include "../interpreter/exports.h"
#include "frequency.h"
#include "resources.h"
#include "services.h"

// Written by freeze.py.
extern const struct _frozen LIBRARY[];

// The globals of _prelude.py.
static Value prelude;
static Value view_object, turn_function, finish_function, piece_class;
static bool is_frequency_entry;

// Takes over `argument`.
static char *text_from_prelude(const char *function, Value argument) {
    Value text = made(PyObject_CallOneArg(child(prelude, function), argument));
    char *copy = copy_text(text);
    drop(text), drop(argument);
    return copy;
}

static char *take_traceback(void) {
    Value type, error, calls;
    PyErr_Fetch(&type, &error, &calls);
    PyErr_NormalizeException(&type, &error, &calls);
    if (calls) PyException_SetTraceback(error, calls);
    drop(type), drop(calls);
    return text_from_prelude("traceback", error);
}

static char *describe(Value value) { return text_from_prelude("describe", hold(value)); }

// The build calls this and keeps the memory that results, so a match finds it done.
ARENA_EXPORT("arena_prepare") void prepare(void) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = true;
    if (PyStatus_Exception(Py_PreInitialize(&preconfig))) out_of_memory();
    PyObject_SetArenaAllocator(&(PyObjectArenaAllocator){NULL, take_block, return_block});
    PyImport_FrozenModules = LIBRARY;
    PyImport_AppendInittab("_host", new_host);

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = config.buffered_stdio = false;
    config.use_hash_seed = config.module_search_paths_set = true;
    PyConfig_SetString(&config, &config.home, L"/");
    PyConfig_SetString(&config, &config.executable, L"/python");
    PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    Py_SetRecursionLimit(RECURSION_LIMIT);
    prelude = PyModule_GetDict(made(PyImport_ImportModule("_prelude")));
    piece_class = child(prelude, "Piece");
}

static void start_interpreter(void) {
    if (!prelude) prepare();
}

static Value new_source(void) {
    int len;
    char *text = fetch_script(&len);
    Value source = made(PyBytes_FromStringAndSize(text, len));
    free(text);
    return source;
}

static Value get_field(Value, void *index) { return view_field((intptr_t)index); }

static Value show_view(Value) {
    Value text = PyUnicode_FromString("View(");
    for (int index = 0; text && index < schema.count; index++) {
        Value value = view_field(index);
        PyUnicode_AppendAndDel(&text, PyUnicode_FromFormat("%s=%R%s", schema.fields[index].name, value,
                                                           index + 1 < schema.count ? ", " : ")"));
        drop(value);
    }
    return text;
}

static Value new_view_object(void) {
    PyGetSetDef *fields = allocate(schema.count, sizeof *fields);
    for (intptr_t index = 0; index < schema.count; index++) {
        fields[index] = (PyGetSetDef){attribute_name(schema.fields[index].name), get_field, .closure = (void *)index};
    }
    PyType_Slot slots[] = {{Py_tp_getset, fields}, {Py_tp_repr, show_view}, {}};
    Value class = made(PyType_FromSpec(&(PyType_Spec){"arena.View", sizeof(PyObject), .slots = slots}));
    return made(PyObject_CallNoArgs(class));
}

static bool load_script(void) {
    view_object = new_view_object();
    Value bot = PyObject_CallFunction(child(prelude, "load"), "NN", new_source(), new_flag(open_frequency()));
    if (!bot) return false;
    turn_function = element(bot, 0);
    finish_function = element(bot, 1);
    is_frequency_entry = element(bot, 2) == Py_True;
    return true;
}

static bool play(int *action) {
    if (is_frequency_entry) return play_frequency_entry(turn_function, piece_class, action);
    Value answer = PyObject_CallOneArg(turn_function, view_object);
    if (!answer) return false;
    answer_with(answer, action);
    drop(answer);
    return true;
}

static bool finish(Value ranks) {
    return finish_function == Py_None || PyObject_CallFunctionObjArgs(finish_function, view_object, ranks, NULL);
}

// On a terminal, `input` would read through a buffer of C's that `sys.stdin` knows nothing of.
int isatty(int) { return false; }

// The other door. The host takes it for a script that reads standard input.
ARENA_EXPORT("_start") void run_program(void) {
    start_interpreter();
    exit(PyLong_AsLong(made(PyObject_CallOneArg(child(prelude, "run_program"), new_source()))));
}

ARENA_EXPORT("arena_interprets_python") void name_language(void) {}
