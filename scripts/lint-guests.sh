#!/bin/sh
# Checks the format and the warnings of the code that is built for WebAssembly: SDKs, starters, example bots and example
# games. AssemblyScript is type-checked by building it. Needs scripts/install-toolchains.sh.
set -eu
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
scripts/build-bots.sh --bindings "$work/bindings"
scripts/build-bots.sh --starters "$work/starters"

# Only now, so that the host's crates were built by the host's Rust.
PATH=$(scripts/install-toolchains.sh --path):$PATH
export CARGO_TARGET_DIR="$checkout/target/guests" ZIG_LOCAL_CACHE_DIR="$work/zig"

lint() {
    case $1 in
    *.rs)
        flags="--crate-type bin --target wasm32-wasip1"
        if grep -q 'bot!' "$1"; then flags="--crate-type cdylib --target wasm32-unknown-unknown"; fi
        if grep -q '^#!\[.*no_std' "$1"; then flags="$flags --cfg arena_no_std"; fi
        # shellcheck disable=SC2086
        clippy-driver --edition 2024 $flags --emit metadata --out-dir "$work" -D warnings "$1"
        ;;
    *.c) zig cc -std=gnu17 -target wasm32-wasi -Wall -Wextra -Werror -c -o "$work/bot.o" "$1" ;;
    *.cpp) zig c++ -std=gnu++20 -target wasm32-wasi -Wall -Wextra -Werror -c -o "$work/bot.o" "$1" ;;
    *.go) (cd "$(dirname "$1")" && GOOS=wasip1 GOARCH=wasm go vet ./*.go) ;;
    esac
}

for bot in example-bots/*/*/bot.*; do
    folder=$(dirname "$bot")
    mkdir -p "$work/$folder"
    cp "$work/bindings/$(basename "$(dirname "$folder")")"/* "$work/$folder"
    cp -RL "$folder"/* "$work/$folder"
    lint "$work/$bot"
done
for starter in "$work"/starters/*/*/bot.* "$work"/starters/*/rust/src/lib.rs; do
    lint "$starter"
done
for game in example-games/*/Cargo.toml "$work/starters/plugin/Cargo.toml"; do
    cargo clippy --quiet --manifest-path "$game" --target wasm32-unknown-unknown -- -D warnings
done

# On standard input, rustfmt does not look for the generated module.
find bot-sdk example-bots example-games tests/languages host/kit/src/languages/rust/templates/plugin.rs \
    -name '*.rs' ! -name arena.rs |
    while read -r file; do
        # shellcheck disable=SC2094
        rustfmt --edition 2024 <"$file" | diff -u "$file" -
    done
zig fmt --check bot-sdk/zig tests/languages
! gofmt -l benches bot-sdk/go tests/languages | grep .
