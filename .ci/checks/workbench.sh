#!/usr/bin/env bash
# Tests the workbench that wasm.sh has built, in the browsers that web.sh has installed.
set -euo pipefail

export WORKBENCH=$PWD/target/workbench-dev
npm test --silent --prefix web/workbench
BROWSER=firefox npm test --silent --prefix web/workbench
