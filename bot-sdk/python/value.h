// Values in CPython. A record is a named tuple, and a sequence is a tuple.
#pragma once
#define PY_SSIZE_T_CLEAN
#include <Python.h>

typedef PyObject *Value;
typedef PyTypeObject *RecordClass;
#define NOTHING NULL

#include "../interpreter/value-interface.h"

// Each record class is a subclass of tuple with this as its deallocator, by which it is known.
static void free_record(Value record);

static Value made(Value value) {
    if (!value) out_of_memory();
    return value;
}

static Value hold(Value value) { return Py_NewRef(value); }
static void drop(Value value) { Py_XDECREF(value); }
static bool is_nothing(Value value) { return !value; }
static bool is_same(Value one, Value other) { return one == other; }
static bool is_record(Value value) { return value && Py_TYPE(value)->tp_dealloc == free_record; }

static Value new_integer(int integer) { return made(PyLong_FromLong(integer)); }
static Value new_flag(bool flag) { return PyBool_FromLong(flag); }
static Value new_word(const char *word) { return made(PyUnicode_InternFromString(word)); }

static Value new_bytes(const uint8_t *bytes, int len) {
    return made(PyMemoryView_FromMemory((char *)bytes, len, PyBUF_READ));
}

static Value filled(Value tuple, const Value *items) {
    for (int index = 0; index < Py_SIZE(tuple); index++) PyTuple_SET_ITEM(tuple, index, items[index]);
    return tuple;
}

static Value new_sequence(const Value *items, int count) { return filled(made(PyTuple_New(count)), items); }

// The library's own way to make and free a struct sequence looks its size up in a dictionary each time.
static Value new_record(RecordClass class, const Value *members) {
    int count = Py_SIZE(class);
    return filled(made((Value)PyObject_GC_NewVar(PyTupleObject, class, count)), members);
}

static Value *members_to_reuse(Value record) {
    return Py_REFCNT(record) == 1 ? ((PyTupleObject *)record)->ob_item : NULL;
}

static void freeze(Value) {}

static void free_record(Value record) {
    PyTypeObject *class = Py_TYPE(record);
    PyObject_GC_UnTrack(record);
    for (int index = 0; index < Py_SIZE(record); index++) drop(PyTuple_GET_ITEM(record, index));
    PyObject_GC_Del(record);
    drop((Value)class);
}

// A name that is one of Python's keywords gets an underscore.
static const char *attribute_name(const char *name) {
    static const char KEYWORDS[] = " and as assert async await break class continue def del elif else except finally"
                                   " for from global if import in is lambda nonlocal not or pass raise return try"
                                   " while with yield ";
    char spaced[80], *renamed = allocate(strlen(name) + 1, 1);
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strcat(strcpy(renamed, name), strstr(KEYWORDS, spaced) ? "_" : "");
}

static RecordClass new_record_class(const char *name, const char *const *members, int count) {
    PyStructSequence_Field *fields = allocate(count, sizeof *fields);
    for (int index = 0; index < count; index++) fields[index].name = attribute_name(members[index]);
    Value class = made((Value)PyStructSequence_NewType(&(PyStructSequence_Desc){name, NULL, fields, count}));
    ((RecordClass)class)->tp_dealloc = free_record;
    return (RecordClass)class;
}

// The snapshot has `json` imported already.
static Value parse_json(const char *text, int len) {
    return made(PyObject_CallMethod(made(PyImport_ImportModule("json")), "loads", "s#", text, (Py_ssize_t)len));
}

static bool as_integer(Value value, int *integer) {
    if (PyBool_Check(value) || !(PyLong_Check(value) || PyFloat_Check(value))) return false;
    double number = PyLong_Check(value) ? PyLong_AsDouble(value) : PyFloat_AS_DOUBLE(value);
    if (PyErr_Occurred()) return PyErr_Clear(), false;
    return number >= INT32_MIN && number <= INT32_MAX && (*integer = number) == number;
}

static bool as_flag(Value value, int *flag) {
    *flag = value == Py_True;
    return PyBool_Check(value);
}

static bool spells(Value value, const char *word) {
    return value && PyUnicode_Check(value) && PyUnicode_IS_ASCII(value) &&
           PyUnicode_GET_LENGTH(value) == (int)strlen(word) && !strcasecmp(PyUnicode_AsUTF8(value), word);
}

static char *copy_text(Value value) {
    Value bytes = made(PyUnicode_AsEncodedString(value, "utf-8", "replace"));
    char *copy = strcpy(allocate(Py_SIZE(bytes), 1), PyBytes_AS_STRING(bytes));
    drop(bytes);
    return copy;
}

static int length_of(Value value) { return PyList_Check(value) || PyTuple_Check(value) ? Py_SIZE(value) : -1; }

static Value item_of(Value sequence, int index) {
    return index < Py_SIZE(sequence) ? hold(PySequence_Fast_GET_ITEM(sequence, index)) : NOTHING;
}

// A record from the view will do as an object, so that a script can answer with something that it was shown.
static Value keys_of(Value object) {
    if (is_record(object)) return made(PyObject_GetAttrString(object, "__match_args__"));
    return object && PyDict_Check(object) ? made(PyDict_Keys(object)) : NOTHING;
}

static Value member_of(Value object, Value key) {
    Value member = is_record(object) ? PyObject_GetAttr(object, key) : Py_XNewRef(PyDict_GetItem(object, key));
    if (member && member != Py_None) return member;
    PyErr_Clear();
    drop(member);
    return NOTHING;
}
