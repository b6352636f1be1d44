#!/usr/bin/env bash
# Builds release archives in dist/, with completions, man pages, the manual, the workbench and the licences.
#
#   scripts/release.sh [TARGET...]
#
# With no target it builds for this machine. Targets are built by cross-cargo.sh, as static files.
# PROFILE=dev packs the debug build, for a quick trial. DIST names another folder for the archives.
# WORKBENCH names a folder with the built workbench; without it, that is built too, which takes Node.
# REPOSITORY is the source's public address, for the notices.
set -euo pipefail
cd "$(dirname "$0")/.."

profile=${PROFILE:-release}
profile_folder=${profile/#dev/debug}
dist=${DIST:-dist}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# This machine's build writes the files that all archives share.
cargo build --locked --profile "$profile"
# suffix TARGET
suffix() { [[ $1 != *-windows-* ]] || echo .exe; }
host=$(rustc --print host-tuple)
quader=${CARGO_TARGET_DIR:-target}/$profile_folder/quader$(suffix "$host")
version=$("$quader" --version | cut -d ' ' -f 2)
mkdir -p "$dist" "$stage/shared/completions"
cp -R README.md LICENSE-APACHE LICENSE-MIT docs "$stage/shared"
if [ -n "${WORKBENCH:-}" ]; then
    cp -R "$WORKBENCH" "$stage/shared/workbench"
else
    scripts/workbench.sh --into "$stage/shared/workbench"
fi
"$quader" man "$stage/shared/man/man1"
for pair in bash:quader.bash elvish:quader.elv fish:quader.fish powershell:_quader.ps1 zsh:_quader; do
    "$quader" completions "${pair%:*}" >"$stage/shared/completions/${pair#*:}"
done

# The LGPL lets a program hold the C library if its users can link it with another.
# glibc_notice DEBIAN-PACKAGE
glibc_notice() {
    echo "This program is linked statically with the GNU C Library, whose terms follow."
    dpkg-query -W -f 'It is ${Package} ${Version}, from the Debian source package ${source:Package} ${source:Version}.\n' "$1"
    echo "To link another version, build quader's source with scripts/cross-cargo.sh."
    cat "/usr/share/doc/$1/copyright" /usr/share/common-licenses/LGPL-2.1
}

# pack TARGET PROGRAM [DEBIAN-PACKAGE-OF-ITS-STATIC-C-LIBRARY]
pack() {
    local name=quader-$version-$1 rust_notice archive
    cp -R "$stage/shared" "$stage/$name"
    mkdir "$stage/$name/notices"
    {
        [ -z "${REPOSITORY:-}" ] || echo "quader's source is at $REPOSITORY"
        scripts/notices.py "$1"
    } >"$stage/$name/notices/crates.txt"
    rust_notice=$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html
    [ ! -f "$rust_notice" ] || cp "$rust_notice" "$stage/$name/notices/rust.html"
    [ $# -lt 3 ] || glibc_notice "$3" >"$stage/$name/notices/glibc.txt"
    cp "$2" "$stage/$name/quader$(suffix "$1")"
    if [[ $1 == *-windows-* ]]; then
        archive=$name.zip
        python3 -m zipfile -c "$dist/$archive" "$stage/$name"
    else
        archive=$name.tar.gz
        tar -C "$stage" --owner=0 --group=0 --numeric-owner -czf "$dist/$archive" "$name"
    fi
    (cd "$dist" && sha256sum "$archive" >"$archive.sha256")
    echo "$dist/$archive"
}

[ $# -gt 0 ] || pack "$host" "$quader"
for target in "$@"; do
    scripts/cross-cargo.sh "$target" build --profile "$profile" --package quader
    program=target/cross/$target/$profile_folder/quader$(suffix "$target")
    case $target in
    *-windows-*) pack "$target" "$program" ;;
    aarch64-*) pack "$target" "$program" libc6-dev-arm64-cross ;;
    *) pack "$target" "$program" libc6-dev-i386-cross ;;
    esac
done
