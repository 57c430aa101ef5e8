#!/bin/sh
# Usage: scripts/build-bots.sh [--check] [GAME | GAME/BOT | example-games]...
#        scripts/build-bots.sh --bindings DIR | --starters DIR
# Rebuilds the committed modules. With --check, fails if one is stale. Needs scripts/install-toolchains.sh.
set -eu
cd "$(dirname "$0")/.."
exec cargo run --quiet -p arena-kit --example build-bots -- "$@"
