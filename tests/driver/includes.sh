# shellcheck shell=bash
# Finding inputs and included files, and writing them down as dependencies.

test_input_failures_name_their_cause() {
    posix_only
    mkdir folder.vert
    ln -s loop.vert loop.vert
    refuses "cannot read 'none.vert': No such file or directory" glslcc none.vert
    refuses "cannot read 'folder.vert': Is a directory" glslcc folder.vert
    refuses "cannot read 'loop.vert': " glslcc loop.vert
    grep -qi "'loop.vert': .*symbolic link" err # glibc and musl word it differently
}

test_include_failures_name_their_cause() {
    posix_only
    shader x.vert '#include "a.h"'
    refuses "x.vert:2:10: error: cannot find the included file 'a.h'" glslcc x.vert
    mkdir a.h other
    refuses 'a.h: Is a directory' glslcc x.vert
    touch other/a.h
    silently glslcc -Iother x.vert
    rmdir a.h
    ln -s a.h a.h
    refuses 'a.h: ' glslcc -Iother x.vert
    grep -qi 'a.h: .*symbolic link' err
}

test_include_search_order() {
    shader sub/x.vert '#include "a.h"' '#include <a.h>' '#include "b.h"' "#include \"$PWD/c.h\""
    mkdir one two
    touch sub/a.h one/a.h two/a.h two/b.h b.h c.h
    exits 0 glslcc -M -I one -Itwo/ sub/x.vert
    holds out "x.vert.spv: sub/x.vert $PWD/c.h one/a.h sub/a.h two/b.h"
}

test_include_once_knows_a_file_by_any_path() {
    shader x.vert '#include "b.h"' '#include "a/../b.h"' '#include "link/b.h"'
    mkdir a
    ln -s . link
    printf '#pragma once\nint once;\n' >b.h
    silently glslcc -MD x.vert
    holds a.spv.d 'a.spv: x.vert b.h'
}

test_include_through_a_link_looks_beside_the_link() {
    shader x.vert '#include "one/a.h"' '#include "two/a.h"' 'int both = one + two;'
    mkdir one two
    echo '#include "b.h"' >one/a.h
    ln one/a.h two/a.h
    echo 'const int one = 1;' >one/b.h
    echo 'const int two = 2;' >two/b.h
    silently glslcc x.vert
}

test_depfile_options() {
    shader x.vert '#include "z.h"' '#include "a.h"' '#include "z.h"'
    touch a.h z.h
    glslcc -MD x.vert -o ./x.spv
    holds x.spv.d './x.spv: x.vert a.h z.h'
    glslcc -MD -MF rule -MT target -MP -c x.vert
    holds rule 'target: x.vert a.h z.h' 'a.h:' 'z.h:'
    glslcc -MM x.vert -o listed
    holds listed 'x.vert.spv: x.vert a.h z.h'
    [ ! -e a.spv ]
}

test_depfile_paths_stay_names_for_make() {
    posix_only
    # shellcheck disable=SC2016
    for name in 'a b' 'a#b' '$(shell touch ran).h' 'a:b' 'a=b' 'a|b' 'a%b' 'a[b]' 'a*' 'a\ b'; do
        shader x.vert "#include \"$name\""
        touch -d 2001-01-01 -- "$name" x.vert
        glslcc -MD x.vert -o x.spv
        touch -d 2002-01-01 x.spv
        printf 'x.spv:\n\tfalse\ninclude x.spv.d\n' >Makefile
        exits 0 env -u MAKEFLAGS make -q
        touch -- "$name"
        exits 1 env -u MAKEFLAGS make -q
        rm -- "$name"
    done
    [ ! -e ran ]
    shader x.vert
    refuses 'cannot name the file' glslcc -MD x.vert -o $'a\nb'
    refuses 'cannot name the file' glslcc -MD x.vert -o 'a;touch ran'
}

test_includes_preprocessed_text_compiles_whatever_the_path() {
    posix_only
    local folder=$'a "b"\\\nc'
    shader "$folder/x.comp" '#include "a.glsl"'
    echo 'int a;' >"$folder/a.glsl"
    glslc -E "$folder/x.comp" -o flat.comp
    silently glslang -V --quiet flat.comp
}
