# Builds all of a release's files, and runs those that the runners can. It publishes nothing.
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
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make dist
      - run: make dist-check
      - uses: actions/upload-artifact@v4
        with:
          name: from-linux
          path: target/dist

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: macos-14
            platform: macos-universal
            also: ios-simulator-arm64
            targets: aarch64-apple-darwin,x86_64-apple-darwin,aarch64-apple-ios-sim
          - runner: windows-2022
            platform: windows-x86_64-msvc
            also: ""
            targets: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: 1.94.0
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target ${{ matrix.targets }}
      - run: pip install build
      - run: python tools/dist/build.py "$PLATFORM" ${{ matrix.also }}
      - name: Run the C++ example
        run: |
          package=$(echo target/dist-build/"$PLATFORM"/inlay-*)
          cmake -S examples/cpp -B build -DCMAKE_PREFIX_PATH="$PWD/$package"
          cmake --build build --config Release
          "$(find build -type f \( -name play-and-review -o -name play-and-review.exe \))"
      - name: Install and run the wheel
        if: runner.os == 'macOS'
        run: python bindings/python/check_install.py target/dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/dist

  # Unity, Godot and JNI load a shared library, and linking one takes the NDK.
  android-shared:
    strategy:
      matrix:
        include:
          - { abi: arm64-v8a, target: aarch64-linux-android }
          - { abi: armeabi-v7a, target: armv7-linux-androideabi }
          - { abi: x86_64, target: x86_64-linux-android }
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: 1.94.0
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target ${{ matrix.target }}
      - run: |
          cmake -B build --toolchain "$ANDROID_NDK_LATEST_HOME/build/cmake/android.toolchain.cmake" \
            -DANDROID_ABI=${{ matrix.abi }} -DANDROID_PLATFORM=21 -DCMAKE_BUILD_TYPE=Release
          cmake --build build
          cmake --install build --prefix package
      - uses: actions/upload-artifact@v4
        with:
          name: android-${{ matrix.abi }}
          path: package
