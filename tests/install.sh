#!/usr/bin/env bash
# Installs Arena from the release archive and from this repository's last commit, and uses each binary in an empty folder
# as an ordinary user. `arena play` of the new bot needs the JavaScript interpreter, so that must have been built.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cp "${ARENA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/arena}/interpreters/javascript.wasm" "$work"
chmod 644 "$work/javascript.wasm"

use() {
    home=$(mktemp -d -p "$work")
    as_user=()
    if ((EUID == 0)); then
        chown nobody "$home"
        as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    fi
    "${as_user[@]}" env -i -C "$home" HOME="$home" PATH="$1:/usr/bin:/bin" bash -e >/dev/null <<'USE'
arena init
arena run --out cup
arena report cup --out site
arena new mybot --game paint --lang javascript
arena interpreter install javascript ../javascript.wasm
arena play paint mybot/bot.js house:random
test -s site/index.html
USE
}

mkdir "$work/archive"
tar --extract --file "$("$root/scripts/release.sh")" --directory "$work/archive" --strip-components=1
use "$work/archive"

# Sharing the target folder saves building wasmtime again. It comes last, as it replaces the binary there.
cargo install --quiet --locked --git "file://$root" --root "$work/installed" --target-dir "$root/target" arena
use "$work/installed/bin"
echo "install: 2 passed, 0 failed"
