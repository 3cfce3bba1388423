# shellcheck shell=bash disable=SC2086,SC2154
# The stand-in for libshaderc, through shaderc's own headers.

exported() {
    nm -D --defined-only "$1" | awk '$3 !~ /^_/ { print $3 }'
}

test_shaderc_behaves_as_the_real_one() {
    needs_peers
    $CC -std=c++11 $CFLAGS -O0 -isystem "$build/peers/include" "$root/tests/dropin/shaderc.cpp" \
        "$build/dropin/libshaderc.so" -lstdc++ -lm -o program
    LD_LIBRARY_PATH=$build/dropin:$build/peers/lib ./program
    ASAN_OPTIONS=detect_leaks=0 LD_LIBRARY_PATH=$build/peers/lib ./program
}

test_shaderc_exports_the_same_functions() {
    needs_peers
    diff <(exported "$build/peers/lib/libshaderc.so" | grep ^shaderc_) <(exported "$build/dropin/libshaderc.so")
}

test_shaderc_refuses_clearly() {
    needs_peers
    $CC $CFLAGS -isystem "$build/peers/include" "$root/tests/dropin/shaderc_refusals.c" "$build/dropin/libshaderc.a" \
        -lm -ldl -o program
    # The loader stops at a file that is no library, wherever else the real one may be.
    touch libSPIRV-Tools-shared.so
    LD_LIBRARY_PATH=$PWD exits 0 ./program
    has out 'status 2: error: the source language is HLSL'
    has out 'status 3: error: assembly and validation need SPIRV-Tools'
}
