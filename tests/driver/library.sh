# shellcheck shell=bash
# The libraries, as a program that links them sees them.
# shellcheck disable=SC2086,SC2154

build_with_library() {
    $CC -std=c11 -Wall -Wextra -Werror -pedantic $CFLAGS -I"$root/driver" "$1" "$build/libglslcc.a" -lm -o program.exe
}

test_library_example_in_the_manual() {
    example c "$root/docs/library.md" >example.c
    build_with_library example.c
    exits 0 ${WINE:-} ./program.exe
    has out storage_buffer
    has "$root/docs/library.md" "    $(tr -d '\r' <out)"
}

test_library_interface() {
    build_with_library "$root/tests/driver/library.c"
    ${WINE:-} ./program.exe
}

test_library_exports_only_its_interface() {
    posix_only
    nm -g --defined-only "$build/libglslcc.a" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' >symbols
    holds symbols glslcc_compile glslcc_link glslcc_release glslcc_version
    nm -D --defined-only "$build/libglslcc.so" | awk '$3 !~ /^_/ { print $3 }' >symbols
    holds symbols glslcc_compile glslcc_link glslcc_release glslcc_version
}

# Every flag that a message of the compiler advises must have its field in driver/advice.c.
test_library_knows_each_advised_flag() {
    grep -rhoE --include='*.c' '"[^"]*"' "$root"/{base,lexer,parser,sema,spvgen} |
        grep -oE '[" ](-[IR]\b|-std=|-f[a-z-]{4,}|--[a-z-]{4,})' | cut -c2- | sort -u >flags
    has flags -fauto-map-locations
    while read -r flag; do
        has "$root/driver/advice.c" " $flag"
    done <flags
}
