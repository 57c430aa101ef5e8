#!/bin/sh
# Lints and type-checks the viewer's JavaScript, then tests target/release/arena's pages in headless Chromium.
# Needs Node.js 20 or later. ARENA and CHROMIUM name other binaries, and arguments go to `playwright test`.
set -eu
cd "$(dirname "$0")/.."

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
    if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
        echo "error: chromium is not on the PATH; install it, or set CHROMIUM to a browser of that family" >&2
        exit 2
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium fonts-dejavu-core
fi

npm ci --prefix tests/browser --no-audit --no-fund
PATH="$PWD/tests/browser/node_modules/.bin:$PATH"

prettier --print-width 120 --check host/*/assets/*.js host/*/assets/*.css tests/browser/*.js
eslint --config tests/browser/eslint.config.js host/*/assets tests/browser/*.js
tsc --project tests/browser
playwright test --config tests/browser "$@"
