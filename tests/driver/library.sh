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
    holds symbols glslcc_{analyze,compile,generate,link,link_units,query_pipeline,release,usual_spirv_version,version}
    nm -D --defined-only "$build/libglslcc.so" | awk '$3 !~ /^_/ { print $3 }' >symbols
    holds symbols glslcc_{analyze,compile,generate,link,link_units,query_pipeline,release,usual_spirv_version,version}
}

# Without optimization, flex's unused handler of errors remains, so this cannot look for exit and fprintf too.
test_library_cannot_abort() {
    posix_only
    [[ $CFLAGS != *GLSLCC_ASSERTIONS* ]] || skip 'this build has assertions'
    nm -u "$build/libglslcc.a" >symbols
    has symbols malloc
    exits 1 grep -E ' (abort|__assert.*)$' symbols
}

# A message asks base/advice.h for the words, so that each client can spell the option in its own way.
test_library_messages_spell_no_flag() {
    grep -rnE --include='*.c' '"[^"]* (-[GIRV]\b|-std=|-f[a-z-]{4,}|--[a-z-]{4,})[^"]*"' "$root"/{base,lexer,parser,sema,spvgen} "$root"/driver/*.c >found || true
    [ ! -s found ] || complain "$(cat found)"
}

test_library_steps() {
    build_with_library "$root/tests/driver/steps.c"
    ${WINE:-} ./program.exe
}
