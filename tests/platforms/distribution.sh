# shellcheck shell=bash disable=SC2154
# The README's first commands on a bare Debian 12, which has a compiler and make, and no conda client.

unset MAKEFLAGS MAKELEVEL BUILD CFLAGS PROFILE GLSLCC_DEPENDENCIES

# shellcheck source=tests/platforms/bare_debian.sh
. "$root/tests/platforms/bare_debian.sh"

test_bare_debian() {
    bare_debian
    git -C "$root" archive HEAD | tar -x -C system/glslcc

    inside "make -j$(nproc) example" >log
    [ "$(wc -c <log)" -lt 16000 ]
    inside '! command -v spirv-val'
    spirv-val --target-env vulkan1.1 system/glslcc/build/example.spv
    system/glslcc/build/glslcc --list-extensions | diff - <("$native" --list-extensions)
    gives_the_same_bytes "$PWD/system/glslcc/build/glslcc"

    inside "make -s -j$(nproc) test" | tee log
    has log ' 0 failed, '
    has log 'install micromamba'
}
