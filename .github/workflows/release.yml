# Makes the packages of a tag, and tests each platform's program on that platform.
name: release

on:
  push:
    tags: [v*]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 20}
      - run: ./dev test
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/package/layerlint*.*

  llvm-22:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev platform llvm-22

  # The program for Windows is made on Debian, so that it is static and has its licence notices.
  windows-package:
    runs-on: ubuntu-24.04
    container: debian:12
    env:
      LAYERLINT_CROSS_DIR: /opt/layerlint-cross
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /opt/layerlint-cross
          key: windows-${{ hashFiles('cmake/cross/**') }}
      - run: ./dev package windows-x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build-windows-x86_64/package/layerlint*.*

  windows:
    needs: windows-package
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - uses: actions/download-artifact@v4
        with: {name: windows, path: package}
      - run: python -m pip install --no-index --find-links package layerlint
      # This is no developer prompt, so layerlint has to find Visual Studio's headers itself.
      - run: python tests/platforms/platform_test.py layerlint

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: brew install cli11 llvm@19 ninja pugixml yaml-cpp zstd
      - run: cmake -B build -G Ninja -DLAYERLINT_TESTS=OFF
      - run: cmake --build build
      - run: python3 tests/platforms/platform_test.py build/layerlint

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, llvm-22, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {path: package, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag package/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
