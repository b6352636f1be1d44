#!/usr/bin/env bash
# Installs the Python package from a git URL, as a wheel in a fresh environment, and tests it there.
set -euo pipefail
source .ci/install.sh

need_python ruff mypy numpy
ruff format --check python
mypy --strict python/quader

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/repository"
git ls-files -z | tar --null -T - -cf - | tar -C "$scratch/repository" -xf -
cd "$scratch"
git -C repository init --quiet
git -C repository add --all
git -C repository -c user.name=check -c user.email=check@example.invalid commit --quiet --message check

python3 -m venv fresh
unoptimised=$(printf ' --config profile.dev.package.quader-%s.opt-level=0' bounds engine search solvers-small)
# The wheel has compiler flags of its own, which would make the other checks build anew.
CARGO_TARGET_DIR=$checkout/target/wheel MATURIN_PEP517_ARGS="--profile dev$unoptimised" \
    fresh/bin/pip wheel --quiet --wheel-dir wheels "git+file://$scratch/repository"
rm -rf repository
fresh/bin/pip install --quiet --no-index wheels/quader-*-abi3-*.whl
fresh/bin/quader count soma | grep -F '240 solutions'

fresh/bin/pip install --quiet pytest numpy mypy
fresh/bin/python -m mypy.stubtest quader._native
timeout 300 fresh/bin/pytest --quiet -W error -p no:cacheprovider "$checkout/python/tests"
