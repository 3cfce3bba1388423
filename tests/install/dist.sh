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

from_tarball() {
    tar -xf "$build/glslcc-$(sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' "$root/driver/glslcc.h").tar.gz"
    installs_and_compiles glslcc-* "$1"
}

from_clone() {
    git clone -q "file://$root" 'my clone'
    installs_and_compiles 'my clone' "$1"
}

test_tarball_with_gcc() {
    from_tarball gcc
}

test_tarball_with_clang() {
    from_tarball clang
}

test_clone_with_gcc() {
    from_clone gcc
}

test_clone_with_clang() {
    from_clone clang
}
