name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  linux-and-windows:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: packaging/build
      - uses: actions/upload-artifact@v6
        with:
          name: part-linux-and-windows
          path: target/dist/tilefall*

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --no-self-update --target x86_64-apple-darwin "$RUSTUP_TOOLCHAIN"
      - name: Build and pack
        run: |
          for target in aarch64-apple-darwin x86_64-apple-darwin; do
            cargo build --locked --release --target "$target"
            packaging/archive "$target" target/aarch64-apple-darwin/release/tilefall
          done
      - name: Play the pinned games
        run: packaging/play "$RUNNER_TEMP/trial" "$PWD/target/aarch64-apple-darwin/release/tilefall"
      - uses: actions/upload-artifact@v6
        with:
          name: part-macos
          path: target/dist/tilefall*

  gather:
    needs: [test, linux-and-windows, macos]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
          merge-multiple: true
      - run: sha256sum tilefall* >SHA256SUMS
      - uses: actions/upload-artifact@v6
        with:
          name: tilefall-${{ github.ref_name }}
          path: .
