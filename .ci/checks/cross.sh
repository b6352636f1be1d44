#!/usr/bin/env bash
# Counts on emulated CPUs that lack the newer instructions. scripts/check-other-cpus.sh has the slower checks.
set -euo pipefail
source .ci/install.sh

need_debian qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross jq

# The command fails on a wrong count; this makes sure that both kernels gave one.
quick() {
    echo "$*"
    "$@" bench --quick --json --runs 1 --threads 1 | jq -e '[.series[].kernel] == ["classic", "auto"]' >/dev/null
}

cargo build --locked
# Only the kernels need to be fast here.
unoptimised=(--config profile.release.opt-level=0 --config profile.release.codegen-units=16)
for crate in bounds draw engine model solvers-small; do
    unoptimised+=(--config "profile.release.package.quader-$crate.opt-level=0")
done
scripts/cross-cargo.sh i586-unknown-linux-gnu build --release --package quader "${unoptimised[@]}"
program=target/cross/i586-unknown-linux-gnu/release/quader

# QEMU's plain Athlon accepts SSE2, which the real one does not. Prove that this one refuses SSE.
athlon=(qemu-i386 -cpu "athlon,-sse,-sse2")
echo 'int main(void) { __asm__ volatile("xorps %xmm0, %xmm0"); }' |
    i686-linux-gnu-gcc -static -x c -o target/cross/uses-sse -
ulimit -c 0
status=0
"${athlon[@]}" target/cross/uses-sse 2>/dev/null || status=$?
[ "$status" = $((128 + $(kill -l ILL))) ] || { echo "the emulated Athlon did not refuse SSE" >&2 && exit 1; }

quick "${athlon[@]}" "$program"
if [ "$(uname -m)" = x86_64 ]; then
    quick qemu-x86_64 -cpu qemu64 target/debug/quader
    # The full count, in the address space of a machine with 128 MB.
    (ulimit -v 131072 && "$program" count ct --threads 1 --json) | jq -e '.solutions == 409963' >/dev/null
fi
