// The C++ library for WebAssembly cannot unwind. With these, `throw` compiles, and is a trap that says why.
#include <stdio.h>
#include <stdlib.h>
#include <typeinfo>

extern "C" void *__cxa_allocate_exception(size_t size) noexcept { return malloc(size); }

extern "C" void __cxa_free_exception(void *exception) noexcept { free(exception); }

[[noreturn, gnu::noinline]] static void cpp_exceptions_cannot_be_caught_in_the_arena(const char *type) {
    fputs("a C++ exception was thrown, and `catch` does not work in the arena; its type is ", stderr);
    fputs(type, stderr);
    fputs("\n", stderr);
    __builtin_trap();
}

extern "C" [[noreturn]] void __cxa_throw(void *, std::type_info *type, void *(*)(void *)) {
    cpp_exceptions_cannot_be_caught_in_the_arena(type->name());
}
