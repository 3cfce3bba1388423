# Each job only calls make or CMake, so that it can be repeated on any machine. docs/releasing.md says what has never been run.
name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # macOS's own make, bison, bash and utilities are too old, or are BSD's.
      - if: runner.os == 'macOS'
        run: |
          brew install bash bison coreutils findutils flex gnu-sed grep make
          for name in coreutils findutils gnu-sed grep make; do echo "$(brew --prefix $name)/libexec/gnubin"; done >>"$GITHUB_PATH"
          for name in bison flex; do echo "$(brew --prefix $name)/bin"; done >>"$GITHUB_PATH"
      - run: make -j3 test

  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y emscripten
      - run: make -j4 release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release/

  msvc:
    needs: release
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: mkdir source && tar -xf glslcc-*[0-9].[0-9].tar.gz -C source --strip-components=1
      - run: cmake -S source/tests/tarball -B build && cmake --build build --config Debug
      - run: ctest --test-dir build -C Debug --output-on-failure

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, msvc]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.' ./*
        env:
          GH_TOKEN: ${{ github.token }}
