#!/bin/sh
# Compiles QuickJS with the arena's part; Zig keeps what has not changed.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

for unit in libregexp libunicode dtoa; do
    zig cc -target wasm32-wasi -O2 -g0 -DNDEBUG -D_GNU_SOURCE -c source/$unit.c
done
zig cc -target wasm32-wasi -O2 -g0 -DNDEBUG -D_GNU_SOURCE -std=gnu23 -isystem source -c sdk/javascript/internals.c
# The stack has room beyond the limit that bot.c sets.
link_module -isystem source sdk/javascript/bot.c sdk/c/searches.c internals.o libregexp.o libunicode.o dtoa.o \
    -Wl,-z,stack-size=4194304
