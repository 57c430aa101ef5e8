#!/bin/sh
# Links CPython with the arena's part, and with the library as bytecode, so that it needs no files.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

native/run-python sdk/python/freeze.py source/Lib sdk/python
link_module -isystem wasm -isystem source/Include sdk/python/bot.c sdk/c/searches.c library.c \
    wasm/libpython3.11.a wasm/Modules/_decimal/libmpdec/libmpdec.a \
    -lwasi-emulated-signal -lwasi-emulated-getpid -lwasi-emulated-process-clocks -Wl,-z,stack-size=4194304
