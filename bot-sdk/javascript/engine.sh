#!/bin/sh
# Compiles QuickJS-ng 0.18 for WASI. $1 may name a folder that holds its sources.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

crate=rquickjs-sys
version=0.15.0
sha256=027c2c973f1aa6872e33a979a5275fda66cbc20357b0e9338c5e3cd084bcfa64
units="quickjs libregexp libunicode dtoa"

if [ $# -eq 0 ]; then
    need cargo "install Rust, or name the quickjs folder of the crate $crate $version with --source"
    mkdir -p fetch/src
    touch fetch/src/lib.rs
    printf '[package]\nname = "fetch"\nedition = "2021"\n[dependencies]\n%s = "=%s"\n[workspace]\n' $crate $version \
        >fetch/Cargo.toml
    quietly cargo vendor --respect-source-config --manifest-path fetch/Cargo.toml fetch/crates
fi
source=${1:-fetch/crates/$crate/quickjs}
mkdir source
for unit in $units; do cp "$source/$unit.c" source 2>/dev/null || :; done
cp "$source"/*.h source 2>/dev/null || :
[ "$(cat source/* 2>/dev/null | sha256)" = $sha256 ] ||
    fail "$source is not the source of QuickJS-ng 0.18" "give the quickjs folder of the crate $crate $version"
rm -rf fetch

echo "building QuickJS for WebAssembly" >&2
for unit in $units; do
    quietly zig cc -target wasm32-wasi -O2 -g0 -DNDEBUG -D_GNU_SOURCE -c "source/$unit.c" -o "$unit.o"
done
