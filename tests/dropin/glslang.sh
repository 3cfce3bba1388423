# shellcheck shell=bash disable=SC2086,SC2154
# The stand-in for libglslang. A program that uses only public headers is built for the real one too.

builds_with_stand_in() {
    $CC $CFLAGS -O0 -Wall -Wextra -pedantic -Werror "${@:2}" -I"$root/clients/glslang/include" -I"$root/driver" \
        -I"$root/base/include" "$root/tests/dropin/$1" "$build/dropin/libglslang.so" -lstdc++ -lm -o ours
}

behaves_as_glslang() {
    builds_with_stand_in "$@"
    cc "$root/tests/dropin/$1" "${@:2}" -isystem "$build/peers/include" -L"$build/peers/lib" -Wl,--allow-shlib-undefined \
        -lglslang -lglslang-default-resource-limits -lstdc++ -o theirs
    export LD_LIBRARY_PATH=$build/dropin:$build/peers/lib
    ./theirs >expected
    ./ours | diff expected -
}

test_glslang_c_interface() {
    needs_peers
    behaves_as_glslang glslang_c.c -std=c99
}

test_glslang_cpp_interface() {
    needs_peers
    behaves_as_glslang glslang_cpp.cpp -std=c++11 -fno-exceptions -fno-rtti
}

# An installed glslang lacks these headers, so there is no peer to compare with.
test_glslang_private_headers() {
    needs_peers
    builds_with_stand_in glslang_private_headers.cpp -std=c++11 -I"$root/clients/glslang/include/glslang"
    LD_LIBRARY_PATH=$build/dropin:$build/peers/lib ./ours
}

test_glslang_exports_the_whole_c_interface() {
    needs_peers
    nm -D --defined-only "$build"/peers/lib/libglslang{,-default-resource-limits}.so |
        awk '$3 ~ /^glslang_/ { print $3 }' | sort -u >expected
    nm -D --defined-only "$build/dropin/libglslang.so" | awk '$3 !~ /^_/ { print $3 }' | sort >symbols
    has expected glslang_shader_parse
    silently comm -23 expected symbols
    exits 1 grep -v ^glslang_ symbols
}
