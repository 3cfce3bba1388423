# shellcheck shell=bash disable=SC2086,SC2154
# The stand-in for libshaderc, with its own headers and with the real ones.

headers=$root/clients/shaderc/include

exported() {
    nm -D --defined-only "$1" | awk '$3 !~ /^_/ { print $3 }'
}

# with_both_libraries SOURCE FLAG...
with_both_libraries() {
    needs_peers
    $CC $CFLAGS -O0 "$root/tests/dropin/$1" "$build/dropin/libshaderc.so" "${@:2}" -o program
    LD_LIBRARY_PATH=$build/dropin:$build/peers/lib ./program
    ASAN_OPTIONS=detect_leaks=0 LD_LIBRARY_PATH=$build/peers/lib ./program
}

test_shaderc_behaves_as_the_real_one() {
    with_both_libraries shaderc.cpp -std=c++11 -I"$headers" -lstdc++ -lm
}

test_shaderc_takes_odd_arguments_as_the_real_one() {
    with_both_libraries shaderc_odd_arguments.c -I"$headers"
}

test_shaderc_finds_spirv_tools_beside_itself() {
    needs_peers
    mkdir lib decoy
    cp "$build/dropin/libshaderc.so.1" lib
    ln -s "$build/peers/lib/libSPIRV-Tools-shared.so" lib
    touch decoy/libSPIRV-Tools-shared.so
    $CC $CFLAGS -I"$headers" "$root/tests/dropin/shaderc_refusals.c" lib/libshaderc.so.1 -o program
    # A sanitizer calls the loader from its own library, whose folder then counts.
    [[ $CFLAGS != *-fsanitize* ]] || skip 'a sanitizer intercepts dlopen'
    LD_LIBRARY_PATH=$PWD/decoy:$PWD/lib:$build/peers/lib exits 0 ./program
    has out 'status 0: '
}

test_shaderc_headers_stand_alone() {
    needs_cxx
    strict='-Wall -Wextra -pedantic -Werror -fsyntax-only'
    for header in "$headers"/shaderc/*.h; do
        echo "#include <${header##*/}>
              int after;" | $CC $strict -I"$headers/shaderc" -std=c99 -x c -
    done
    $CC $strict -std=c++11 -fno-exceptions -fno-rtti -x c++ -include "$headers/shaderc/shaderc.hpp" /dev/null
}

# Prints a program that shows the value and type of each name in the real shaderc.h, and the layout of its structure.
describe_interface() {
    printf '%s\n' '#include <shaderc/shaderc.h>
          #include <cstdio>
          #include <typeinfo>
          #define TYPE(x) std::printf(#x " %s\n", typeid(x).name());
          #define VALUE(x) TYPE(x) std::printf(#x " = %ld\n", long(x));
          #define FIELD(x) TYPE(&shaderc_include_result::x) VALUE(offsetof(shaderc_include_result, x))
          int main() {
          FIELD(source_name) FIELD(source_name_length) FIELD(content) FIELD(content_length) FIELD(user_data)'
    $CC -E -P -I"$build/peers/include" "$build/peers/include/shaderc/shaderc.h" | tr '\n' ' ' >declarations
    grep -oE 'enum \w* ?\{[^}]*' declarations | sed 's/.*{//' | grep -oE 'shaderc_\w+' | sed 's/.*/VALUE(&)/'
    sed -E 's/struct \w+//g' declarations | grep -oE 'shaderc_\w+' | sort -u | sed 's/.*/TYPE(&)/'
    echo '}'
}

test_shaderc_header_agrees_with_the_real_one() {
    needs_peers
    describe_interface >describe.cpp
    $CC -I"$headers" describe.cpp -lstdc++ -o ours
    $CC -I"$build/peers/include" describe.cpp -lstdc++ -o theirs
    ./ours >ours.txt
    ./theirs | diff - ours.txt
    has ours.txt 'shaderc_mesh_shader = 27'
    has ours.txt 'shaderc_result_get_length F'
}

# The signatures of the C++ classes' members, as the compiler mangles them. Private helpers are in lower case.
methods() {
    echo '#include <shaderc/shaderc.hpp>
          template class shaderc::CompilationResult<char>;' | $CC -I"$1" -fkeep-inline-functions -x c++ -c - -o methods.o
    nm -C --defined-only methods.o | cut -d ' ' -f 3- | grep -E '^shaderc::Compil[^:]*::([A-Z]|c?begin|c?end)' |
        grep -vE '::(Compiler|CompileOptions|CompilationResult)\(|IncluderInterface::|lambda' | sort -u
}

test_shaderc_classes_agree_with_the_real_ones() {
    needs_peers
    methods "$headers" >ours
    grep -q SetNanClamp ours || skip 'this compiler does not keep unused inline functions'
    methods "$build/peers/include" | diff - ours
}

test_shaderc_exports_the_same_functions() {
    needs_peers
    diff <(exported "$build/peers/lib/libshaderc.so" | grep ^shaderc_) <(exported "$build/dropin/libshaderc.so")
}

test_shaderc_refuses_clearly() {
    $CC $CFLAGS -I"$headers" "$root/tests/dropin/shaderc_refusals.c" "$build/dropin/libshaderc.a" -lm -ldl -o program
    # The loader stops at a file that is no library, wherever else the real one may be.
    touch libSPIRV-Tools-shared.so
    LD_LIBRARY_PATH=$PWD exits 0 ./program
    has out 'status 2: error: the source language is HLSL'
    has out 'status 3: error: assembly needs SPIRV-Tools'
}

# The loader of SPIRV-Tools is shared with libglslang, which alone validates.
test_validation_without_spirv_tools_is_silent() {
    $CC $CFLAGS -I"$root/clients/glslang/include" -I"$root/driver" -I"$root/base/include" \
        "$root/tests/dropin/validate_without_tools.c" "$build/dropin/libglslang.so" -o program
    touch libSPIRV-Tools-shared.so
    LD_LIBRARY_PATH=$PWD:$build/dropin ./program
}
