#!/usr/bin/env bash
# Runs the engine as WebAssembly in Node.
set -euo pipefail
source .ci/install.sh

command -v node >/dev/null || need_debian nodejs npm
cargo clippy --locked --package quader-engine --no-default-features -- -D warnings
scripts/cross-cargo.sh wasm32-unknown-unknown build --package quader-web \
    --config profile.dev.package.quader-bounds.opt-level=0 \
    --config profile.dev.package.quader-engine.opt-level=0 --config profile.dev.package.quader-search.opt-level=0
QUADER_WASM=target/cross/wasm32-unknown-unknown/debug/quader_web.wasm node --test web/engine/engine.test.mjs
