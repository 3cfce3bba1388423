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

test_glslang_unusual_settings() {
    needs_peers
    behaves_as_glslang glslang_settings.cpp -std=c++11
}

test_glslang_setters_before_and_after_the_parse() {
    needs_peers
    behaves_as_glslang glslang_setters.cpp -std=c++11
}

test_glslang_options_of_reflection() {
    needs_peers
    behaves_as_glslang glslang_reflection.cpp -std=c++11
    has expected 'parts[2].b[0]'
}

test_glslang_headers_of_the_source_tree() {
    needs_peers
    mkdir -p shaders/inner early late
    printf '#include "near.h"\n#include "far.h"\n' >shaders/inner/outer.h
    touch shaders/inner/near.h shaders/far.h early/both.h late/both.h
    builds_with_stand_in glslang_source_tree.cpp -std=c++11
    LD_LIBRARY_PATH=$build/dropin ./ours
    spirv-val plain.spv
    spirv-val printing.spv
    echo 'int main(void) { return sizeof words != 36 || words[8] != 9; }' | $CC -w -include stdint.h -include words.h -x c - -o words
    ./words
}

# As Dolphin has it, Public/ comes before StandAlone/. Without the latter, the name is the program's to take.
test_glslang_old_name_of_the_limits() {
    needs_cxx
    compile="$CC -fsyntax-only -I$root/driver -I$root/base/include -I$root/glslang/Public -x c++ -"
    printf '#include "ResourceLimits.h"\nauto *limits = &glslang::DefaultTBuiltInResource;' | $compile -I"$root/StandAlone"
    printf '#include "ResourceLimits.h"\nnamespace glslang {} using namespace glslang;
        TBuiltInResource DefaultTBuiltInResource; auto *limits = &DefaultTBuiltInResource;' | $compile
}

# Qt, windows.h and Xlib define these.
test_glslang_headers_bear_common_macros() {
    needs_cxx
    for name in slots signals emit foreach forever near far small interface IN OUT ERROR DELETE None Bool Status Success Always True False; do
        echo "#define $name @"
    done >macros.h
    printf '#include <%s>\n' algorithm functional iostream list memory string vector >standard.h
    $CC -std=c++11 -fsyntax-only -I"$root/driver" -I"$root/base/include" -include standard.h -include macros.h -x c++ /dev/null \
        $(printf -- '-include %s ' "$root"/glslang/*/*.h "$root"/libshaderc/include/shaderc/*)
}

test_glslang_types_of_reflection() {
    needs_cxx
    builds_with_stand_in glslang_types.cpp -std=c++11
    LD_LIBRARY_PATH=$build/dropin ./ours
}

# With the real library loaded first, the loader binds to it every name that the two share.
test_glslang_shares_no_symbol_with_the_real_one() {
    needs_peers
    builds_with_stand_in glslang_cpp.cpp -std=c++11 -shared -fPIC -fkeep-inline-functions -Wno-ignored-optimization-argument
    nm -D --defined-only "$build"/peers/lib/libglslang{,-default-resource-limits}.so |
        awk '$3 ~ /glslang|3spv|Resource|^Sh/ { print $3 }' | sort -u >real
    { nm -D ours | awk '{ print $NF }' && objdump -R "$build/dropin/libglslang.so" | awk '{ sub(/@.*/, ""); print $3 }'; } | sort -u >bound
    has real _ZTVN7glslang7TShaderE
    has bound glslang_own_shader_parse
    silently comm -12 real bound
    # A program that was built with the real headers may export this one.
    nm ours | grep SpvOptionsC >constructors
    exits 1 grep -F SpvOptionsC bound
}

test_glslang_headers_have_every_name() {
    needs_peers
    for header in glslang_c_interface.h glslang_c_shader_types.h; do
        cc -E -P "$build/peers/include/glslang/Include/$header"
    done | grep -oE '\b(GLSLANG|glslang|glsl|max)\w+' | sort -u >real
    cc -E -P -I"$root/driver" -I"$root/base/include" "$root/clients/glslang/include/glslang/Include/glslang_c_interface.h" |
        grep -oE '\w+' | sort -u >names
    has real GLSLANG_MSG_COUNT
    grep -vx max_align_t real | silently comm -23 - names
}

# Installing puts the library's two headers in Include/.
test_glslang_headers_need_no_include_path() {
    needs_cxx
    cp -R "$root/clients/glslang/include/glslang" .
    cp "$root/driver/glslcc.h" "$root/base/include/glslcc_limits.h" glslang/Include
    $CC -std=c++11 -M -x c++ glslang/*/*.h >dependencies
    has dependencies Include/glslcc_limits.h
}
