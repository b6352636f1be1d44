#!/usr/bin/env bash
# Runs a cargo command for another CPU, linking statically. For macOS it can only check.
# The build lands in target/cross/TARGET.
#
#   scripts/cross-cargo.sh TARGET COMMAND [ARGUMENT...]
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    echo "error: $*" >&2
    exit 1
}

[ $# -ge 2 ] || fail "usage: $0 TARGET COMMAND [ARGUMENT...]"
target=$1 command=$2
shift 2

case $target in
i?86-unknown-linux-gnu) linker=i686-linux-gnu-gcc packages="gcc-i686-linux-gnu libc6-dev-i386-cross" ;;
aarch64-unknown-linux-gnu) linker=aarch64-linux-gnu-gcc packages="gcc-aarch64-linux-gnu libc6-dev-arm64-cross" ;;
x86_64-pc-windows-gnu) linker=x86_64-w64-mingw32-gcc packages=gcc-mingw-w64-x86-64 ;;
wasm32-unknown-unknown | aarch64-apple-darwin) ;;
*) fail "$target is none of wasm32-unknown-unknown, x86_64-pc-windows-gnu, aarch64-apple-darwin and i586-, i686- and aarch64-unknown-linux-gnu" ;;
esac
linking=()
if [ -n "${linker:-}" ] && [ "$command" != clippy ]; then
    command -v "$linker" >/dev/null || fail "$linker is missing; on Debian: apt-get install $packages"
    linking=(--config "target.$target.linker='$linker'")
fi

# Where rustup cannot add the target, its standard library is built from source.
from_source=()
sysroot=$(rustc --print sysroot)
if [ ! -d "$sysroot/lib/rustlib/$target" ] && ! timeout 300 rustup target add "$target" 2>/dev/null; then
    library=lib/rustlib/src/rust/library
    if [ ! -d "$sysroot/$library" ]; then
        version=$(rustc --version | cut -d ' ' -f 2)
        source=$PWD/target/cross/rust-src-$version
        if [ ! -d "$source/$library" ]; then
            command -v micromamba >/dev/null ||
                fail "no standard library for $target: 'rustup target add $target' failed, and micromamba, which could fetch its source, is missing"
            micromamba create -q -y -p "$source" -c conda-forge --no-deps "rust-src=$version" >&2
        fi
        export __CARGO_TESTS_ONLY_SRC_ROOT=$source/$library
    fi
    export RUSTC_BOOTSTRAP=1
    from_source=("-Zbuild-std=std,panic_abort")
fi

# Flags meant for this machine, such as target-cpu=native, must not reach the other CPU's program.
unset CARGO_ENCODED_RUSTFLAGS
flags="-C target-feature=+crt-static"
if [ "$target" = wasm32-unknown-unknown ]; then
    flags="-C target-feature=+simd128 -C link-arg=--strip-debug -C link-arg=--compress-relocations"
fi
RUSTFLAGS=$flags exec cargo "$command" --locked --target "$target" \
    --target-dir target/cross "${linking[@]}" "${from_source[@]}" "$@"
