# shellcheck shell=bash
# The current commit builds, installs and compiles a shader, away from this checkout.
# shellcheck disable=SC2154

unset MAKEFLAGS MAKELEVEL CFLAGS

# installs_and_compiles FOLDER COMPILER
installs_and_compiles() {
    make -s -C "$1" -j "$(nproc)" CC="$2" install PREFIX="$PWD/my tools"
    rm -rf "$1"
    shader x.frag
    silently 'my tools/bin/glslcc' --validate x.frag
    strip -o stripped.so 'my tools/lib/libglslcc.so'
    [ "$(stat -c %s stripped.so)" -lt 1500000 ]
}

# vendoring.sh builds the other two pairs, through CMake: the tarball with gcc, and a clone with clang.
test_tarball_with_clang() {
    tar -xf "$build/glslcc-$(sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' "$root/driver/glslcc.h").tar.gz"
    installs_and_compiles glslcc-* clang
}

test_clone_with_gcc() {
    git clone -q "file://$root" 'my clone'
    installs_and_compiles 'my clone' gcc
}
