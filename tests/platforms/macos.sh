# shellcheck shell=bash disable=SC2154
# Nothing here can run a program for macOS, so this reads what was built.

# is_mach_o FILE PROCESSOR KIND: the numbers of its header.
is_mach_o() {
    od -An -tx4 -N16 "$1" | awk '{ print $1, $2, $4 }' | holds - "feedfacf $2 0000000$3"
}

is_built_for() {
    cd "$build/macos-$1"
    is_mach_o glslcc "$2" 2
    is_mach_o glslcc-lsp "$2" 2
    llvm-objdump-14 --macho --dylibs-used glslcc{,-lsp} | awk '/^\t/ { print $1 }' | sort -u | holds - /usr/lib/libSystem.B.dylib
    for library in libglslcc.dylib dropin/lib{shaderc,glslang}.dylib; do
        is_mach_o $library "$2" 6
    done
    has libglslcc.dylib @rpath/libglslcc.1.dylib
    for library in libglslcc.{a,dylib}; do
        llvm-nm-14 --defined-only --extern-only --just-symbol-name $library | grep '^_[a-z]' |
            holds - _glslcc_{analyze,compile,generate,link,link_units,query_pipeline,release,usual_spirv_version,version}
    done
}

test_apple_silicon() {
    is_built_for aarch64 0100000c
}

test_intel() {
    is_built_for x86_64 01000007
}
