#!/usr/bin/env bash
# Lints and type-checks the scripts of the pages, then tests the pages in Chromium and Firefox.
set -euo pipefail
source .ci/install.sh

command -v npm >/dev/null || need_debian nodejs npm
command -v chromium >/dev/null || need_debian chromium
command -v pdftotext >/dev/null || need_debian poppler-utils
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || need_debian firefox-esr
cargo build --locked

cd draw
npm ci --no-audit --no-fund

npm run --silent lint
npx eslint --stdin --stdin-filename browser-tests/engine.test.mjs <../web/engine/engine.test.mjs
npm run --silent types
npm test --silent
BROWSER=firefox npm test --silent
