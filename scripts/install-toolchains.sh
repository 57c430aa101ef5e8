#!/bin/sh
# Usage: scripts/install-toolchains.sh [rust | rust-wasi | zig | assemblyscript | go]...
# Installs the pinned compilers for bots, or all of them, where `arena build` looks. It needs no root, and skips what
# is there. `arena build --install NAME` runs this same script. With --path it prints their folders, for PATH.
set -eu

rust_version=1.96.0
zig_version=0.17.1
assemblyscript_version=0.28.20
go_version=1.26.3

root=${ARENA_TOOLCHAINS:-${XDG_DATA_HOME:-$HOME/.local/share}/arena/toolchains}
rust=$root/rust-$rust_version
zig=$root/zig-$zig_version
assemblyscript=$root/assemblyscript-$assemblyscript_version
go=$root/go-$go_version

need() {
    command -v "$1" >/dev/null && return
    printf 'error: installing %s needs %s\n  help: %s\n' "$2" "$1" "$3" >&2
    exit 1
}

conda_forge() {
    prefix=$1
    shift
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

install_rust() {
    need micromamba rust "install it, or use your own Rust: rustup target add wasm32-unknown-unknown wasm32-wasip1"
    conda_forge "$rust" "rust=$rust_version" "rust-src=$rust_version" "rust-std-wasm32-unknown-unknown=$rust_version"
}

install_zig() {
    need python3 zig "install Python with pip, or put zig $zig_version on PATH"
    python3 -m pip install --quiet --no-compile --upgrade --target "$zig" "ziglang==$zig_version" >&2
}

# conda-forge has no standard library for WASI, so this builds one, on Zig's C library. It leans on unstable switches.
install_rust_wasi() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p src lib/self-contained

    echo 'int main(void) { return 0; }' >empty.c
    ZIG_VERBOSE_LINK=1 ZIG_LOCAL_CACHE_DIR=zig "$zig/ziglang/zig" cc -target wasm32-wasi -O2 empty.c -o empty.wasm 2>link.txt
    linked() { tr ' ' '\n' <link.txt | grep "/$1\$" | tail -n 1; }
    cp "$(linked crt1-command.o)" lib/self-contained
    "$zig/ziglang/zig" ar qcL lib/self-contained/libc.a "$(linked libc.a)" "$(linked libzigc.a)" "$(linked libcompiler_rt.a)"

    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >Cargo.toml
    touch src/lib.rs
    RUSTC_BOOTSTRAP=1 RUSTC="$rust/bin/rustc" \
        CARGO_ENCODED_RUSTFLAGS="$(printf -- '-Cembed-bitcode=yes\037--remap-path-prefix=%s=/rust' "$rust")" \
        "$rust/bin/cargo" build --quiet --release -Zbuild-std=std,panic_abort --target wasm32-wasip1 --target-dir target
    rm target/wasm32-wasip1/release/deps/libempty-*
    cp target/wasm32-wasip1/release/deps/lib*.rlib target/wasm32-wasip1/release/deps/lib*.rmeta lib

    rm -rf "$rust/lib/rustlib/wasm32-wasip1"
    mkdir "$rust/lib/rustlib/wasm32-wasip1"
    mv lib "$rust/lib/rustlib/wasm32-wasip1"
)

install_assemblyscript() {
    need npm assemblyscript "install Node.js 20 or later"
    npm install --silent --prefix "$assemblyscript" "assemblyscript@$assemblyscript_version" >&2
}

install_go() {
    need micromamba go "install it, or put Go 1.24 or later on PATH"
    conda_forge "$go" "go-nocgo=$go_version"
}

# The stamp is written last, so that an interrupted install is done again.
once() {
    [ -e "$2/.installed-$1" ] && return
    echo "installing $1 in $2" >&2
    "install_$1"
    touch "$2/.installed-$1"
}

if [ "${1:-}" = --path ]; then
    echo "$rust/bin:$zig/ziglang:$assemblyscript/node_modules/.bin:$go/bin"
    exit
fi

[ $# -gt 0 ] || set -- rust rust-wasi zig assemblyscript go
mkdir -p "$root"
for name; do
    case $name in
    rust) once rust "$rust" ;;
    rust-wasi)
        once rust "$rust"
        once zig "$zig"
        once rust_wasi "$rust"
        ;;
    zig) once zig "$zig" ;;
    assemblyscript) once assemblyscript "$assemblyscript" ;;
    go) once go "$go" ;;
    *)
        printf 'error: there is no toolchain named %s\n  help: give rust, rust-wasi, zig, assemblyscript or go\n' "$name" >&2
        exit 2
        ;;
    esac
done
