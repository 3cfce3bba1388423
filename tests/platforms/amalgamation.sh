# shellcheck shell=bash disable=SC2154
# The two files of `make amalgamation`, away from everything else.

unset MAKEFLAGS MAKELEVEL
tarball=$(echo "$build"/glslcc-*.tar.gz)
strict=(-std=c11 -pedantic-errors -Wall -Wextra -Wvla -Werror)

test_compiles_alone() {
    cp "$build"/amalgamation/* .
    holds <(ls) glslcc.c glslcc.h
    grep -hE '^ *# *include' glslcc.c | sed -E 's/.*include *.([^>"]*).*/\1/' | sort -u |
        grep -vxE '(assert|ctype|errno|fenv|inttypes|limits|math|setjmp|std(arg|bool|def|int|io|lib)|string).h' |
        holds - glslcc.h sanitizer/asan_interface.h xmmintrin.h # the last two only for a sanitized build, and for MinGW
    for compiler in gcc clang x86_64-w64-mingw32-gcc; do
        $compiler "${strict[@]}" -fsyntax-only glslcc.c
        $compiler -Werror -fsyntax-only glslcc.c
    done
    g++ -Wall -Wextra -Werror -pedantic -fsyntax-only -x c++ glslcc.h
}

# As MSVC would see it: no extension of GCC's is left, but __typeof__, which it has too. Enumerations are then as large as
# an int, and bits are counted by hand.
test_needs_no_extension_of_gcc() {
    grep -vE '^ *# *include *<' "$build/amalgamation/glslcc.c" >bare.c
    grep -v '#include' "$build/amalgamation/glslcc.h" >glslcc.h
    clang -std=c11 -E -P -undef -D_MSC_VER=1939 -D_WIN32 bare.c | sed -E 's/"([^"\\]|\\.)*"//g' |
        grep -oE '\b__[a-z][a-z_]*\b' | sort -u | holds - __typeof__
    # Without GNU C, glibc spells INFINITY as a literal that is out of range.
    clang "${strict[@]}" -Wgnu -fgnuc-version=0 -Wno-literal-range -Wno-unused -Wno-missing-field-initializers -O1 -c "$build/amalgamation/glslcc.c"
    (cd "$root" && clang -pthread "$OLDPWD/glslcc.o" $COMMAND_OBJECTS -lm -o "$OLDPWD/glslcc")
    gives_the_same_bytes "$PWD/glslcc"
}

write_program() {
    example c "$root/docs/library.md" >main.c
}

test_cmake_fetches_it() {
    write_program
    { echo 'cmake_minimum_required(VERSION 3.24)
project(user C)
add_executable(app main.c)' && example cmake "$root/docs/building.md" | sed "s,URL [^ )]*,URL $tarball,"; } >CMakeLists.txt
    cmake -B out -G Ninja
    cmake --build out
    out/app | grep storage_buffer
}

test_meson_takes_it_as_a_subproject() {
    write_program
    mkdir subprojects
    tar -xf "$tarball" -C subprojects
    mv subprojects/glslcc-* subprojects/glslcc
    { echo "project('user', 'c')" && example meson "$root/docs/building.md"; } >meson.build
    meson setup out
    ninja -C out
    out/app | grep storage_buffer
}
