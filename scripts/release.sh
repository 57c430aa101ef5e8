#!/usr/bin/env bash
# Builds the release archive for this machine's system in target/, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked >&2
name=$(target/release/arena --version | tr ' ' -)-$(rustc --print host-tuple)
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

mkdir -p "$staging/$name/scripts"
cp -R target/release/arena README.md CHANGELOG.md SECURITY.md LICENSE-* docs tournaments example-clients "$staging/$name"
cp scripts/slurm-run.sh "$staging/$name/scripts"
strip "$staging/$name/arena"
chmod -R a+rX "$staging"
tar --create --gzip --owner=0 --group=0 --file "target/$name.tar.gz" --directory "$staging" "$name"
echo "$PWD/target/$name.tar.gz"
