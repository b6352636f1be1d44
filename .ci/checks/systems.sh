#!/usr/bin/env bash
# Type-checks the program for Windows and macOS, and lints the release workflow.
set -euo pipefail
source .ci/install.sh

for target in x86_64-pc-windows-gnu aarch64-apple-darwin; do
    scripts/cross-cargo.sh "$target" clippy --package quader -- -D warnings
done

need_debian shellcheck
if ! command -v actionlint >/dev/null; then
    [ -x target/actionlint/bin/actionlint ] || micromamba create -q -y -p "$PWD/target/actionlint" -c conda-forge actionlint
    PATH=$PWD/target/actionlint/bin:$PATH
fi
actionlint .github/workflows/*.yml
