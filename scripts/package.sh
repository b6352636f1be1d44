#!/usr/bin/env bash
# Makes the crates of the tracked files in dist/. It needs Cargo 1.90 or later.
#
#   REPOSITORY=URL scripts/package.sh [CARGO-PACKAGE-ARGUMENT...]
#
# REPOSITORY is the source's public address, for the manifests. DIST names another folder.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    echo "error: $1" >&2
    exit 1
}

read -r _ version _ < <(cargo --version)
printf '1.90\n%s\n' "$version" | sort --version-sort --check=quiet ||
    fail "Cargo $version cannot package crates that depend on each other; that takes 1.90"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
git ls-files -z | tar --null -T - -cf - | tar -C "$stage" -xf -
if [ -z "${REPOSITORY:-}" ]; then
    echo "warning: REPOSITORY is not set, so the crates will name none" >&2
elif [[ $REPOSITORY =~ ^https?://[[:alnum:]._~:/%+-]+$ ]]; then
    sed -i "/^\[package\]$/a repository = \"$REPOSITORY\"" "$stage"/*/Cargo.toml
else
    fail "REPOSITORY must be a plain http or https address"
fi
(cd "$stage" && cargo package --locked --workspace --exclude quader-python --exclude quader-web --exclude web-time --target-dir target "$@")
mkdir -p "${DIST:-dist}"
cp "$stage"/target/package/*.crate "${DIST:-dist}"
