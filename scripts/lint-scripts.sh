#!/bin/sh
# Checks the JavaScript and Python that run inside the script interpreters. It installs
# pinned linters under target/, and needs Node.js 20 and Python 3.11 or later.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/target/script-linters
export PATH="$tools/bin:$tools/node_modules/.bin:$PATH"
python_tools="ruff==0.17.8 mypy==2.5.0"
node_tools="eslint@9.39.5 @eslint/js@9.39.5 prettier@3.10.3 typescript@5.9.3"

# shellcheck disable=SC2086
if [ "$(cat "$tools/installed" 2>/dev/null)" != "$python_tools $node_tools" ]; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check $python_tools
    npm install --silent --prefix "$tools" $node_tools
    echo "$python_tools $node_tools" >"$tools/installed"
fi

ruff check --isolated --no-cache --line-length 120 --target-version py311 --select B,E,F,I,UP,W bot-sdk/python
ruff format --isolated --no-cache --line-length 120 --check bot-sdk/python
mypy --strict --python-version 3.11 --cache-dir "$tools/mypy" bot-sdk/python

echo 'module.exports = [require("@eslint/js").configs.recommended];' >"$tools/eslint.config.cjs"
set -- bot-sdk/javascript/*.js benches/speed/guests/*.js
eslint --config "$tools/eslint.config.cjs" "$@"
prettier --no-config --print-width 120 --check "$@"
tsc --allowJs --checkJs --strict --noEmit --target es2022 --lib es2022 "$@"
