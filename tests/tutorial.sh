#!/usr/bin/env bash
# Runs the commands of docs/tutorial.md in an empty folder, and looks for what its text blocks say they print.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

blocks() {
    awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } /^```/ { inside = 0 } inside' "$root/docs/tutorial.md"
}

blocks sh >commands
PATH=$root/target/release:$PATH bash -e commands >output
blocks text | while IFS= read -r line; do
    grep -qF -- "${line%...}" output || { echo "the tutorial promises \"$line\", but its commands print:" && cat output && exit 1; }
done
test -s first.html -a -s site/index.html
echo "tutorial: 1 passed, 0 failed"
