# shellcheck shell=bash disable=SC2154,SC2086
# What is particular to Windows. The tests of tests/driver run beside these.

test_same_bytes() {
    gives_the_same_bytes glslcc
}

exports() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/.*\] \([a-z_].*\)/\1/p'
}

test_windows_libraries_export_only_their_interfaces() {
    exports "$build/libglslcc.dll" | holds - glslcc_{analyze,compile,generate,link,link_units,query_pipeline,release,usual_spirv_version,version}
    for name in shaderc glslang; do
        nm -D --defined-only "${native%/*}/dropin/lib$name.so" | awk '$3 !~ /^_/ { print $3 }' | sort >expected
        has expected "${name}_"
        exports "$build/dropin/lib$name.dll" | sort | diff expected -
    done
}

test_windows_files_need_only_the_system() {
    x86_64-w64-mingw32-objdump -p "$build"/{glslcc.exe,glslcc-lsp.exe,*.dll,dropin/*.dll} | sed -n 's/.*DLL Name: //p' | sort -u |
        holds - KERNEL32.dll msvcrt.dll
}

test_windows_installs_and_links() {
    env -u MAKEFLAGS make -s -C "$root" BUILD="${build#"$root/"}" CC="$CC" install PREFIX="$PWD/prefix" >installed
    shader x.frag
    $WINE prefix/lib/glslcc/bin/glslangValidator.exe -V x.frag
    $WINE prefix/lib/glslcc/bin/glslc.exe x.frag
    spirv-val frag.spv
    spirv-val a.spv
    $CC "$root/tests/driver/library.c" -Iprefix/include -Lprefix/lib -lglslcc -o prefix/bin/program.exe
    x86_64-w64-mingw32-objdump -p prefix/bin/program.exe >imports
    has imports libglslcc.dll
    $WINE prefix/bin/program.exe
    $CC "$root/tests/dropin/glslang_c.c" -Iprefix/lib/glslcc/include -Lprefix/lib/glslcc/lib -lglslang \
        -o prefix/lib/glslcc/bin/program.exe
    $WINE prefix/lib/glslcc/bin/program.exe
}

test_windows_takes_unicode() {
    shader 'папка/着色器😀.frag' '#include "größe.h"' 'int a = SIZE + NAME;'
    echo '#define SIZE 1' >'папка/größe.h'
    silently glslc -DNAME=2 -MD 'папка/着色器😀.frag' -o 'έξοδος.spv'
    spirv-val 'έξοδος.spv'
    holds 'έξοδος.spv.d' 'έξοδος.spv: папка/着色器😀.frag папка/größe.h'
    refuses 'папка/着色器😀.frag:3:' glslc 'папка/着色器😀.frag'
    refuses "cannot read 'ñ.frag'" glslc 'ñ.frag'
}

test_windows_takes_backslashes_and_drives() {
    local here=Z:${PWD//\//\\}
    shader sub/x.vert '#include "inner\a.h"' "#include \"$here\\c.h\"" '#include <d.h>' '#include "INNER/A.H"'
    mkdir sub/inner 'with space'
    printf '#pragma once\n#include "..\\b.h"\nint once;\n' >sub/inner/a.h
    touch sub/b.h c.h 'with space/d.h'
    silently glslc -MD -I "$here\\with space\\" 'sub\x.vert' -o "$here\\x.spv"
    holds x.spv.d "$here\\x.spv: sub\\x.vert $here\\c.h $here\\with\\ space\\d.h sub\\inner\\..\\b.h sub\\inner\\a.h"
    silently glslc -c -I 'with space' "$here\\sub\\x.vert"
    cmp x.vert.spv x.spv
    printf '%s\n' 'sub\x.vert -I "with space" -o sub\y.spv' >arguments
    silently glslc @arguments
    cmp sub/y.spv x.spv
}

test_windows_takes_long_paths() {
    local folder
    folder=$(printf 'a_rather_long_name_%s/' $(seq 20))
    shader "$folder/x.vert"
    silently glslc "$folder/x.vert" -o "$folder/x.spv"
    spirv-val "$folder/x.spv"
}

test_windows_streams_are_binary() {
    shader x.comp $'// \032 ends a text stream' 'layout(local_size_x = 10, local_size_y = 13) in;'
    glslc -g -fshader-stage=comp - -o - <x.comp | cmp - <("$native" -g -fshader-stage=comp - -o - <x.comp)
    sed -i 's/$/\r/' x.comp
    glslc -g -S x.comp -o - | cmp - <("$native" -g -S x.comp -o -)
}

test_windows_replaces_outputs_safely() {
    shader x.vert
    echo old >x.spv
    ln x.spv kept
    silently glslc x.vert -o x.spv
    spirv-val x.spv
    holds kept old
    refuses "the output 'X.VERT' is also an input" glslc x.vert -o X.VERT
    refuses "cannot write 'none\\x.d': No such file" glslc x.vert -o kept -MD -MF 'none\x.d'
    holds kept old
    silently glslc x.vert -o NUL
    find . -type f | sort | holds - ./err ./kept ./out ./x.spv ./x.vert
}

test_windows_overwrites_an_output_that_is_held_open() {
    $CC "$root/tests/platforms/holder.c" -o holder.exe
    cp "$build/glslcc.exe" .
    shader x.vert
    seq 2000 >x.spv
    refuses "cannot write 'x.spv': Permission denied" $WINE ./holder.exe r x.spv 'glslcc x.vert -o x.spv'
    seq 2000 | cmp - x.spv
    silently $WINE ./holder.exe rw x.spv 'glslcc x.vert -o x.spv'
    "$native" x.vert -o - | cmp - x.spv
    [ -z "$(find . -name '.glslcc-*')" ]
}

test_windows_names_its_failures() {
    mkdir folder.vert
    refuses "cannot read 'none.vert': No such file or directory" glslcc none.vert
    refuses "glslcc: error: cannot read 'folder.vert': Is a directory" glslcc folder.vert
    shader x.vert
    cp "$build/glslcc.exe" GLSLANG.EXE
    cp "$work/bin/spirv-val.exe" folder.vert
    (cd folder.vert && refuses 'cannot run spirv-val' $WINE ../GLSLANG.EXE -V --spirv-val ../x.vert)
    WINEPATH=$PWD/folder.vert $WINE ./GLSLANG.EXE -V --spirv-val x.vert
}

test_windows_runs_tools_side_by_side() {
    for i in $(seq 8); do
        shader "$i.comp" "const int table[] = { $(seq -s, 9000) };" 'layout(binding = 0) buffer B { int b; };'
        sed -i 's/{}/{ b = table[b]; }/' "$i.comp"
    done
    silently glslc -j4 -S ./*.comp
    "$native" -S 8.comp -o - | cmp - 8.comp.spvasm
}
