# Builds the archives and wheels of a tag, and puts them into a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  workbench:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Build the site, which all archives share
        run: |
          scripts/workbench.sh --into workbench
          mkdir dist
          tar -czf dist/quader-workbench.tar.gz workbench LICENSE-APACHE LICENSE-MIT
      - uses: actions/upload-artifact@v4
        with:
          name: workbench
          path: dist/

  build:
    needs: workbench
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, so that the program and the wheel run on the most systems.
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    env:
      PYTHONUTF8: "1"
      WORKBENCH: site/workbench
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: workbench
          path: site
      - run: tar -C site -xzf site/quader-workbench.tar.gz
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Use GNU tar and sha256sum
        if: runner.os == 'macOS'
        run: |
          brew install coreutils gnu-tar
          for tools in coreutils gnu-tar; do
            echo "$(brew --prefix "$tools")/libexec/gnubin" >>"$GITHUB_PATH"
          done
      - name: Need no C runtime beside the program
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - name: Build the archive, and check its counts
        run: |
          scripts/release.sh
          target/release/quader bench --quick --runs 1
      - name: Build the archives for 32-bit x86
        if: matrix.system == 'ubuntu-22.04'
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-i686-linux-gnu libc6-dev-i386-cross
          scripts/release.sh i586-unknown-linux-gnu i686-unknown-linux-gnu
      - name: Build the wheel, and check a count
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/*.whl
          cd dist
          python -c 'import quader; assert quader.count("soma").solutions == 240'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "quader $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
