#!/usr/bin/env bash
# Builds the program for Windows, and runs a count, a checkpoint and a benchmark under Wine.
# On Debian it needs gcc-mingw-w64-x86-64, wine, wine64 and jq. PROFILE=dev checks the debug build.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu profile=${PROFILE:-release}
scripts/cross-cargo.sh "$target" build --profile "$profile" --package quader
scratch=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
cp "target/cross/$target/${profile/#dev/debug}/quader.exe" "$scratch"
cd "$scratch"
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="

# Wine 8 lacks this library, from which Rust takes its random numbers. It is never shipped.
x86_64-w64-mingw32-gcc -shared -x c -o bcryptprimitives.dll - -ladvapi32 <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
END

# check FILTER ARGUMENT...
check() {
    echo "quader ${*:2}"
    wine quader.exe "${@:2}" --json | jq -e "$1" >/dev/null
}

check '.solutions == 240' count soma
check '.solutions == 19186' count bedlam --checkpoint bedlam.checkpoint
check '.solutions == 19186' count bedlam --checkpoint bedlam.checkpoint 2>resumed
grep resuming resumed
check '.machine.os == "windows" and .machine.threads > 0 and .machine.memory_bytes > 0
    and .machine.numa_nodes > 0 and all(.series[]; (.cpus | length) == .threads)' bench --quick --runs 1
check '.series[0].sustained.stretches[0].work > 0' bench --quick --duration 1s
