#!/bin/sh
# Compiles CPython as a library for WASI. $1 may name its source tarball.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

version=3.11.2
sha256=2411c74bda5bbcfcddaf4531f66d1adc73f247f529aee981b029513aefdbf849

# Asks the system's own package sources, with lists of its own, so it needs no root and changes nothing.
fetch() (
    command -v apt-get >/dev/null || return
    mkdir -p apt/parts apt/lists/partial apt/cache && cd apt || return
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
        grep -qs bookworm "$list" || continue
        sed 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$list" >"parts/${list##*/}"
    done
    set -- -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/parts" \
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache"
    apt-get "$@" update || :
    apt-get "$@" source --download-only python3.11
)

need cc "install a C compiler; on Debian, the package gcc"
need make "install GNU make"

tarball=${1:-apt/python3.11_$version.orig.tar.gz}
[ $# -gt 0 ] || { fetch >fetch.log 2>&1 && [ -f "$tarball" ]; } ||
    fail "CPython's source could not be fetched as a Debian 12 source package" \
        "download Python-$version.tgz from its makers, and name it with --source"
[ "$(sha256 <"$tarball")" = $sha256 ] ||
    fail "$tarball is not the source of CPython $version" "give Python-$version.tgz, whose SHA-256 is $sha256"
mkdir source native wasm
tar -xzf "$tarball" -C source --strip-components 1
rm -rf apt source/Doc source/Lib/test

# Bytecode differs between releases, so it is compiled by a Python from this same source, not by the system's.
echo "building a native Python to compile the library (1 of 2)" >&2
cd native
quietly ../source/configure CC=cc OPT=-O0 PKG_CONFIG=false
quietly make _bootstrap_python
# It runs only files, and `configure` asks for its version with -c.
cat >run-python <<'END'
#!/bin/sh
[ "$1" = -c ] && echo 3.11 || exec "${0%/*}/_bootstrap_python" "$@"
END
chmod +x run-python

echo "building CPython for WebAssembly (2 of 2)" >&2
cd ../wasm
# resources.h limits how deeply C and Python may call each other.
header=../source/Include/internal/pycore_ceval.h
sed 's/return \(_PyEval_EvalFrameDefault\)/extern __typeof__(\1) evaluate_frame; return evaluate_frame/' \
    $header >patched.h
mv patched.h $header
mkdir Modules
printf '%s\n' '*disabled*' _asyncio _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _crypt \
    _elementtree _lsprof _multibytecodec _socket _zoneinfo audioop pyexpat select >Modules/Setup.local
# Zig's C library declares these, but does not have them.
export ac_cv_header_sys_mman_h=no ac_cv_header_libintl_h=no ac_cv_func_mmap=no ac_cv_func_setgroups=no
export CONFIG_SITE=../source/Tools/wasm/config.site-wasm32-wasi
quietly ../source/configure --host=wasm32-unknown-wasi --build="$(../source/config.guess)" --prefix=/ \
    --with-build-python=../native/run-python --with-pymalloc --without-doc-strings --without-ensurepip \
    --disable-test-modules --disable-ipv6 \
    CC="zig cc -target wasm32-wasi" AR="zig ar" CFLAGS=-O2 OPT="-g0 -DNDEBUG -fwrapv" PKG_CONFIG=false
# Zig's C library has threads that cannot be started, and so nothing to end one with.
quietly make EXTRA_CFLAGS="-Wno-int-conversion -Wno-date-time -Dpthread_exit=_Exit" \
    libpython3.11.a Modules/_decimal/libmpdec/libmpdec.a
