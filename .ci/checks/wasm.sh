#!/usr/bin/env bash
# Builds the workbench with a quickly made engine, lints it, and runs that engine in Node.
set -euo pipefail
source .ci/install.sh

command -v npm >/dev/null || need_debian nodejs npm
cargo clippy --locked --package quader-engine --no-default-features -- -D warnings
PROFILE=dev scripts/workbench.sh --into target/workbench-dev
QUADER_WASM=target/cross/wasm32-unknown-unknown/debug/quader_web.wasm node --test web/engine/engine.test.mjs
npm run --silent --prefix web/workbench lint
npm run --silent --prefix web/workbench types
