#!/usr/bin/env bash
# Installs quader outside the checkout in each of the three ways: from a release archive, from a
# git URL and from the packages that `cargo package` makes.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The built-in puzzles in full, a count, and both pages with their assets.
exercise() {
    local file
    for file in "$checkout"/model/puzzles/*.quader; do
        "$1" convert "$(basename "$file" .quader)"
    done
    "$1" count soma | grep -F '240 solutions'
    "$1" view soma --limit 1 --output viewer.html 2>/dev/null
    "$1" hourglass 4 7 --target 9 --html hourglass.html
    cat viewer.html hourglass.html
}

# check PROGRAM: it must behave like the checkout's own build.
check() {
    exercise "$1" >found
    diff expected found
}

PROFILE=dev WORKBENCH=target/workbench-dev DIST=$scratch/dist scripts/release.sh
REPOSITORY=https://example.invalid/quader DIST=$scratch/crates scripts/package.sh --quiet --no-verify
mkdir "$scratch/repository"
git ls-files -z | tar --null -T - -cf - | tar -C "$scratch/repository" -xf -
cd "$scratch"
exercise "$checkout/target/debug/quader" >expected

echo "-- from a release archive"
(cd dist && sha256sum --check --quiet ./*.sha256)
mkdir archive
tar -C archive --strip-components=1 -xzf dist/*.tar.gz
(cd archive && ls LICENSE-MIT README.md docs/puzzle-files.md man/man1/quader.1 completions/_quader workbench/{index.html,engine.gzip} >/dev/null)
# quick-xml is under the MIT licence alone, which asks for its notice in every copy.
grep -A 6 '^quick-xml [0-9.]*$' archive/notices/crates.txt | grep -F 'Copyright (c)'
check archive/quader

# Unoptimised, and with the dependencies that the tests have built.
export CARGO_BUILD_BUILD_DIR=$checkout/target CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_DEV_DEBUG=false
install=(cargo install --quiet --locked --debug
    --config profile.dev.package.quader-bounds.opt-level=0
    --config profile.dev.package.quader-engine.opt-level=0
    --config profile.dev.package.quader-search.opt-level=0
    --config profile.dev.package.quader-solvers-small.opt-level=0)

echo "-- from a git URL"
git -C repository init --quiet
git -C repository add --all
git -C repository -c user.name=check -c user.email=check@example.invalid commit --quiet --message check
"${install[@]}" --root from-git --git "file://$scratch/repository" quader
check from-git/bin/quader

echo "-- from packages"
rm -rf repository
for crate in crates/*.crate; do
    tar -xzf "$crate"
    (cd "$(basename "$crate" .crate)" && ls LICENSE-APACHE LICENSE-MIT README.md >/dev/null)
    grep -q '^repository = "https://example.invalid/quader"$' "$(basename "$crate" .crate)/Cargo.toml"
done
# The unpacked libraries stand in for their published versions.
patches=()
for library in quader-[a-z]*; do
    patches+=(--config "patch.crates-io.${library%-[0-9]*}.path='$scratch/$library'")
done
(cd quader-[0-9]* && cargo update --quiet --workspace "${patches[@]}")
"${install[@]}" --root from-packages --path quader-[0-9]* "${patches[@]}"
check from-packages/bin/quader
