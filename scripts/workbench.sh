#!/usr/bin/env bash
# Builds the workbench, and serves it to this machine alone. It needs Node 20 or later.
#
#   scripts/workbench.sh [PORT]
#   scripts/workbench.sh --into FOLDER     only builds it
#
# PROFILE=dev makes a slow engine quickly, for tests.
set -euo pipefail

folder='' port=8000
case ${1:-} in
--into) mkdir -p "${2:?name a folder}" && folder=$(cd "$2" && pwd) ;;
*[!0-9]*) echo "usage: $0 [PORT | --into FOLDER]" >&2 && exit 2 ;;
?*) port=$1 ;;
esac
cd "$(dirname "$0")/.."
command -v npm >/dev/null || { echo "error: the workbench needs Node and npm" >&2 && exit 1; }

if [ "${PROFILE:-}" = dev ]; then
    built=debug flags=(--features twins)
    for crate in bounds engine search solvers-small; do
        flags+=(--config "profile.dev.package.quader-$crate.opt-level=0")
    done
else
    built=web flags=(--profile web)
fi
scripts/cross-cargo.sh wasm32-unknown-unknown build --package quader-web "${flags[@]}"

site=${folder:-$PWD/target/workbench}
(cd web/workbench && npm ci --no-audit --no-fund --silent)
node web/workbench/site.mjs build "$site" "target/cross/wasm32-unknown-unknown/$built/quader_web.wasm"
[ -z "$folder" ] || scripts/notices.py wasm32-unknown-unknown quader-web >>"$site/notices.txt"
[ -n "$folder" ] || exec node web/workbench/site.mjs serve "$site" "$port"
