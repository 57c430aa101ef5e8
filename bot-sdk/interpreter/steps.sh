# shellcheck shell=sh
# What the interpreters' build scripts share. Each runs in its engine's folder, with the pinned `zig` on PATH:
# `engine.sh [SOURCE]` fetches and compiles the engine, and `link.sh` adds the arena's part and writes interpreter.wasm.
set -eu
export LC_ALL=C SOURCE_DATE_EPOCH=0 ZIG_LOCAL_CACHE_DIR="$PWD/zig-cache"
unset CC CFLAGS CPPFLAGS CPATH C_INCLUDE_PATH LDFLAGS LIBS LIBRARY_PATH PYTHONHOME PYTHONPATH

fail() {
    printf 'error: %s\n  help: %s\n' "$1" "$2" >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null || fail "this build needs $1" "$2"
}

quietly() {
    "$@" >step.log 2>&1 && return
    tail -n 30 step.log >&2
    exit 1
}

sha256() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

link_module() {
    zig cc -target wasm32-wasi -std=gnu23 -O2 -DNDEBUG -Wall -Werror -mexec-model=reactor -o interpreter.wasm "$@"
}
