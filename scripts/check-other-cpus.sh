#!/usr/bin/env bash
# The checks on other CPUs that take too long for every commit; .ci/checks/cross.sh has the rest.
#
#   scripts/check-other-cpus.sh [pentium4] [aarch64]     both unless one is named
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/install.sh

pentium4() {
    need_debian qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross
    scripts/build-32bit.sh pentium4
    local status=0 quick=(dist/quader-pentium4 bench --quick --runs 1 --threads 1)
    qemu-i386 -cpu pentium3,+sse2 "${quick[@]}"
    ulimit -c 0
    qemu-i386 -cpu athlon,-sse,-sse2 "${quick[@]}" 2>/dev/null || status=$?
    [ "$status" = $((128 + $(kill -l ILL))) ] || { echo "the Pentium 4 build did not die on the Athlon" >&2 && exit 1; }
    echo "The Pentium 4 build dies on the Athlon, as it should."
}

# The unit tests, which hold NEON against the portable code, and every kernel against the plain solvers. Published counts take too long here.
aarch64() {
    need_debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 scripts/cross-cargo.sh aarch64-unknown-linux-gnu \
        test --package quader-search --package quader-engine --lib --test solver -- --skip published::
}

[ $# -gt 0 ] || set -- pentium4 aarch64
for name in "$@"; do
    case $name in
    pentium4) pentium4 ;;
    aarch64) aarch64 ;;
    *)
        echo "usage: $0 [pentium4] [aarch64]" >&2
        exit 2
        ;;
    esac
done
