#!/bin/sh
# Runs the algebra's tests on NEON: cross-compiles them for 64-bit ARM, and runs them under QEMU.
# Needs Debian's g++-aarch64-linux-gnu, qemu-user and googletest. Uses ccache where there is one.
set -eu
cd "$(dirname "$0")/.."
out=build/neon
googletest=/usr/src/googletest/googletest
compiler=aarch64-linux-gnu-g++
launcher=$(command -v ccache || true)

compile() {
    level=$1
    shift
    for source; do
        $launcher $compiler -std=c++20 "$level" -ILibMathematics/include -isystem $googletest/include \
            -isystem $googletest -c "$source" -o "$out/$(basename "$source").o"
    done
}

rm -rf $out
mkdir -p $out
compile -O0 $googletest/src/gtest-all.cc $googletest/src/gtest_main.cc
# Optimised as a game would be, which fuses multiplications and additions.
compile -O2 LibMathematics/src/Algebra/*.cpp Tests/Mathematics/*.cpp
$compiler $out/*.o -o $out/MathematicsTests
qemu-aarch64 -L /usr/aarch64-linux-gnu $out/MathematicsTests --gtest_brief=1
