# Builds every platform's libraries, puts all of them in each platform's archive, and drafts a release for a tag.
#
# NOT RUN: this workflow passes actionlint, but it has never run on GitHub. Start it by hand before the first tag.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  libraries:
    strategy:
      matrix:
        include:
          - { host: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { host: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { host: ubuntu-24.04, target: wasm32-unknown-unknown }
          - { host: windows-2025, target: x86_64-pc-windows-msvc }
          - { host: macos-15, target: aarch64-apple-darwin }
          - { host: macos-15, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.host }}
    env:
      # The DLLs then need no Visual C++ Redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - if: contains(matrix.target, 'linux')
        uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
        shell: bash
      - run: ./release libraries ${{ matrix.target }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.target }}
          path: target/archives/lib

  archives:
    needs: libraries
    strategy:
      matrix:
        include:
          - { host: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { host: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { host: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { host: macos-15, target: aarch64-apple-darwin }
          - { host: macos-15, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.host }}
    steps:
      - uses: actions/checkout@v5
      - if: contains(matrix.target, 'linux')
        uses: mamba-org/setup-micromamba@v2
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: ${{ runner.temp }}/lib
      - run: ./release ${{ matrix.target }}
        env:
          LIBRARIES: ${{ runner.temp }}/lib
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.target }}
          path: |
            target/archives/*.tar.gz
            target/archives/*.zip

  draft:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ropelab-*
        env:
          GH_TOKEN: ${{ github.token }}
