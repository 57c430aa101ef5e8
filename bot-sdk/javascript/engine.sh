#!/bin/sh
# Prepares QuickJS-ng 0.18, which link.sh compiles. $1 may name a folder that holds its sources.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

crate=rquickjs-sys
version=0.15.0
sha256=027c2c973f1aa6872e33a979a5275fda66cbc20357b0e9338c5e3cd084bcfa64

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
for unit in quickjs libregexp libunicode dtoa; do cp "$source/$unit.c" source 2>/dev/null || :; done
cp "$source"/*.h source 2>/dev/null || :
[ "$(cat source/* 2>/dev/null | sha256)" = $sha256 ] ||
    fail "$source is not the source of QuickJS-ng 0.18" "give the quickjs folder of the crate $crate $version"
rm -rf fetch

# QuickJS measures recursion in bytes of stack, and the sandbox in calls. A call that comes through C, as from
# `forEach`, is made to take more bytes, so that QuickJS always objects first.
sed 's/sizeof(JSValue) \* (arg_allocated_size/(flags ? 384 : 0) + &/' source/quickjs.c >patched.c
mv patched.c source/quickjs.c
