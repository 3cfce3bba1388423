# shellcheck shell=bash
# Real build systems against an installed copy. Every path has a space in it.
# shellcheck disable=SC2154

unset MAKEFLAGS MAKELEVEL VULKAN_SDK

make_in_checkout() {
    make -s -C "$root" BUILD="$(realpath --relative-base="$root" "$build")" "$@" >/dev/null
}

# Leaves the shell in a copy of the sample project, with the peers' names leading to the installed copy.
install_with_project() {
    prefix="$PWD/my tools"
    make_in_checkout install PREFIX="$prefix"
    export PATH="$prefix/lib/glslcc/bin:$PATH" PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    cp -r "$root/tests/install/project" 'my game'
    cd 'my game' || return
    example c "$root/docs/library.md" | tee example.c >example.cpp
}

# rebuilds 'SHADER...' COMMAND...: the command writes the outputs of exactly those shaders.
rebuilds() {
    touch stamp
    sleep 0.02
    exits 0 "${@:2}"
    find 'build dir' -newer stamp \( -name '*.spv' -o -name '*.inc' -o -name '*.h' \) -printf '%f\n' |
        cut -d. -f1,2 | sort -u | paste -sd ' ' | holds - "$1"
    sleep 0.02
}

tracks_headers() {
    rebuilds 'sky.frag sky.vert sum.comp' "$@"
    rebuilds '' "$@"
    echo '// edited' >>'shaders/common files/tint.glsl'
    rebuilds 'sky.frag' "$@"
    echo '// edited' >>'shaders/common files/shared scale.glsl'
    rebuilds 'sky.frag sky.vert' "$@"
    rebuilds '' "$@"
}

is_ours() {
    [ "$(od -An -tx4 -j8 -N4 "$1")" = ' 00000000' ]
}

test_make() {
    install_with_project
    tracks_headers make
    is_ours 'build dir/sky.frag.spv'
}

test_cmake_find_vulkan() {
    install_with_project
    cmake -S . -B 'build dir' -G Ninja -DWITH_FIND_VULKAN=ON
    has 'build dir/CMakeCache.txt' "Vulkan_GLSLC_EXECUTABLE:FILEPATH=$prefix/"
    has 'build dir/CMakeCache.txt' "Vulkan_GLSLANG_VALIDATOR_EXECUTABLE:FILEPATH=$prefix/"
    tracks_headers cmake --build 'build dir'
}

# server_reports FILE: what the installed language server says of the file, given only the build folder.
server_reports() {
    # shellcheck source=tests/server/client.sh
    . "$root/tests/server/client.sh"
    start
    open "$1"
    "$prefix moved/bin/glslcc-lsp" "--compile-commands-dir=${2:-build dir}" <session || true
}

test_cmake_package() {
    install_with_project
    mv "$prefix" "$prefix moved"
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf 'build dir'
        cmake -S . -B 'build dir' -G "$generator" -DCMAKE_PREFIX_PATH="$prefix moved"
        tracks_headers cmake --build 'build dir'
        is_ours 'build dir/shaders/sky.frag.spv'
        for program in example_c example_cpp; do
            "build dir/$program" | has - storage_buffer
        done
        'build dir/embedded'
    done
    server_reports shaders/sum.comp | has - '"diagnostics":[]'
    server_reports shaders/sum.comp shaders | has - WIDTH
}

# variants_with GENERATOR LANGUAGE MAIN
variants_with() {
    rm -rf 'my game' 'build dir'
    cp -r "$root/tests/install/variants" 'my game'
    cmake -S 'my game' -B 'build dir' -G "$1" -DCMAKE_PREFIX_PATH="$PWD/my tools" -DLANGUAGE="$2" -DMAIN="$3" -DEXACT_WIDTH=4
    rebuilds scale.comp cmake --build 'build dir'
    spirv-dis 'build dir/scale.comp.fast.spv' | has - 'LocalSize 16 1 1'
    'build dir/lister' | holds - 'scale.comp.WIDTH_16.FACTOR_3 48' 'scale.comp.WIDTH_16.no_FACTOR 16' \
        'scale.comp.wide.FACTOR_3 192' 'scale.comp.wide.no_FACTOR 64'
    rebuilds '' cmake --build 'build dir'
    echo '#define BASE 1' >'my game/base.glsl'
    rebuilds scale.comp cmake --build 'build dir'
    'build dir/lister' | has - 'wide.no_FACTOR 65'
    cmake -B 'build dir' -S 'my game' -DEXACT_WIDTH=6
    cmake --build 'build dir'
    spirv-dis 'build dir/scale.comp.0.spv' | has - 'LocalSize 7 1 1'
}

test_cmake_variants() {
    make_in_checkout install PREFIX="$PWD/my tools"
    variants_with Ninja C main.c
    variants_with 'Unix Makefiles' CXX main.cpp
    echo 'glslcc_add_shaders(twice SOURCES scale.comp CHOICE WIDTH a=1 a=2)' >>'my game/CMakeLists.txt'
    refuses 'must all differ' cmake -B 'build dir' -S 'my game'
}

test_meson() {
    install_with_project
    meson setup 'build dir'
    tracks_headers ninja -C 'build dir'
    has 'build dir/sky.frag.h' glslcc
    LD_LIBRARY_PATH="$prefix/lib" 'build dir/example' | has - storage_buffer
}

test_stand_ins() {
    make_in_checkout install PREFIX="$PWD/my tools"
    dropin="$PWD/my tools/lib/glslcc"
    cmake -S "$root/tests/dropin" -B 'build dir' -G Ninja -DCMAKE_PREFIX_PATH="$dropin"
    cmake --build 'build dir'
    'build dir/glslang_c'
    has 'build dir/CMakeCache.txt' "glslang_DIR:PATH=$dropin/"

    export PKG_CONFIG_PATH="$dropin/lib/pkgconfig" LD_LIBRARY_PATH="$dropin/lib"
    pkg-config --cflags --libs glslang | xargs cc "$root/tests/dropin/glslang_c.c" -o glslang_c
    ./glslang_c
    pkg-config --cflags --libs shaderc | xargs cc "$root/tests/dropin/shaderc_refusals.c" -o refusals
    exits 0 ./refusals
    has out 'glslcc compiles only GLSL'
}

test_stand_ins_as_a_vulkan_sdk() {
    make_in_checkout install PREFIX="$PWD/my tools"
    dropin="$PWD/my tools/lib/glslcc"
    export CPATH="$dropin/include" LD_LIBRARY_PATH="$dropin/lib"
    VULKAN_SDK=$dropin cmake -S "$root/tests/install/sdk" -B 'build dir' -G Ninja \
        -DVulkan_INCLUDE_DIR="$build/vulkan/include" -DVulkan_LIBRARY="$(find "$build/vulkan/lib/" -name libvulkan.so)"
    grep -E '^Vulkan_(GLSL|glslang|shaderc)[^:]*:FILEPATH' 'build dir/CMakeCache.txt' | grep -v _DEBUG_ >found
    [ "$(grep -cF "=$dropin/" found)" = 9 ] || complain "$(cat found)"
    cmake --build 'build dir'
    'build dir/by_find_vulkan'
    'build dir/by_package'
}

test_staged_install_and_uninstall() {
    make_in_checkout install DESTDIR="$PWD/a stage" PREFIX=/opt/x LIBDIR=/opt/x/lib64
    [ "$(ls 'a stage/opt/x/bin' | paste -sd ' ')" = 'glslcc glslcc-lsp' ]
    'a stage/opt/x/lib64/glslcc/bin/glslangValidator' --version | has - 'Glslang Version'
    eval "flags=($(PKG_CONFIG_PATH='a stage/opt/x/lib64/pkgconfig' pkg-config --cflags --libs glslcc))"
    ls "${flags[0]#-I}/glslcc.h" "${flags[1]#-L}/libglslcc.so" >/dev/null
    exits 1 grep -rlIF "$PWD/a stage" 'a stage'
    exits 0 man --warnings -l 'a stage/opt/x/share/man/man1/glslcc.1'
    [ ! -s err ]
    touch 'a stage/opt/x/bin/other'
    make_in_checkout uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/x LIBDIR=/opt/x/lib64
    find 'a stage' ! -type d -o -name '*glslcc*' | holds - 'a stage/opt/x/bin/other'
}
