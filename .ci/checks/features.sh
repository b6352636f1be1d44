#!/usr/bin/env bash
# Builds the engine without files, and without threads too, which is for WebAssembly.
set -euo pipefail

cargo clippy --locked --package quader-engine --no-default-features --features threads -- -D warnings
scripts/cross-cargo.sh wasm32-unknown-unknown build --package quader-engine --no-default-features \
    --config profile.dev.package.quader-engine.opt-level=0 --config profile.dev.package.quader-search.opt-level=0
