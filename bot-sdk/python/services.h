// The module `_host`, which _host.pyi describes.
#pragma once
#include "value.h"

static Value host_fuel_left(Value, Value) { return PyLong_FromLongLong(arena_fuel_left()); }

static Value host_clock(Value, Value) { return PyLong_FromLongLong(arena_clock()); }

static Value host_get(Value, Value key) {
    Py_ssize_t key_len;
    const char *text = PyUnicode_AsUTF8AndSize(key, &key_len);
    if (!text) return NULL;
    int len;
    char *stored = fetch_stored(text, key_len, &len);
    Value value = stored ? PyBytes_FromStringAndSize(stored, len) : hold(Py_None);
    free(stored);
    return value;
}

static Value host_set(Value, Value arguments) {
    Value key;
    Py_buffer value;
    if (!PyArg_ParseTuple(arguments, "Us*:set", &key, &value)) return NULL;
    Py_ssize_t key_len;
    const char *text = PyUnicode_AsUTF8AndSize(key, &key_len);
    const char *refusal = text ? store(text, key_len, value.buf, value.len) : NULL;
    PyBuffer_Release(&value);
    if (refusal) PyErr_SetString(PyExc_ValueError, refusal);
    return text && !refusal ? hold(Py_None) : NULL;
}

static Value host_remove(Value, Value key) {
    Py_ssize_t len;
    const char *text = PyUnicode_AsUTF8AndSize(key, &len);
    return text ? new_flag(arena_host_remove(text, len)) : NULL;
}

static Value host_key_after(Value, Value key) {
    Py_ssize_t key_len;
    const char *text = PyUnicode_AsUTF8AndSize(key, &key_len);
    if (!text) return NULL;
    char next[ARENA_KEY_SIZE];
    int len = arena_host_next(text, key_len, next, sizeof next);
    return len < 0 ? hold(Py_None) : PyUnicode_FromStringAndSize(next, len);
}

static Value new_host(void) {
    static PyMethodDef SERVICES[] = {
        {"fuel_left", host_fuel_left, METH_NOARGS},
        {"clock", host_clock, METH_NOARGS},
        {"get", host_get, METH_O},
        {"set", host_set, METH_VARARGS},
        {"remove", host_remove, METH_O},
        {"key_after", host_key_after, METH_O},
        {},
    };
    static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_host", .m_size = -1, .m_methods = SERVICES};
    return PyModule_Create(&MODULE);
}
