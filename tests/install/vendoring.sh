# shellcheck shell=bash disable=SC2154
# The current commit in the place of glslang and shaderc, in the project of engine/. Its paths have spaces. Nothing is
# optimised, to save time.

unset MAKEFLAGS MAKELEVEL CFLAGS
tarball=$build/glslcc-$(sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' "$root/driver/glslcc.h").tar.gz

copy_engine() {
    cp -r "$root/tests/install/engine" 'my engine'
    cd 'my engine' || return
    mkdir subprojects
}

vendor_tarball() {
    mkdir "subprojects/$1"
    tar -xf "$tarball" -C "subprojects/$1" --strip-components=1
}

vendor_checkout() {
    git clone -q "file://$root" "subprojects/$1"
}

# works COMMAND...: the command runs the engine, and the programs that its build ran gave the usual modules.
works() {
    "$@" >said
    has said 'compiled by glslcc'
    glslang -V fold.comp -o glslang.spv
    glslc fold.comp -o glslc.spv
    cmp glslang.spv 'build dir/glslang.spv'
    cmp glslc.spv 'build dir/glslc.spv'
}

# follows_an_update: Ninja is idle until a source in the checkout changes, and then the engine has the change.
follows_an_update() {
    ninja -C 'build dir' | has - 'no work to do'
    git -C subprojects/glslang status --porcelain --ignored | cmp - /dev/null
    sed -i 's/define GLSLCC_VERSION "/&new-/' subprojects/glslang/driver/glslcc.h
    ninja -C 'build dir' engine
    'build dir/engine' | has - 'glslcc new-'
}

test_vendored_headers_of_spirv_are_all_there() {
    diff <(ls "$root/SPIRV") <(ls "$root/glslang/SPIRV")
}

# As MSVC would see them: standard C, with no header of POSIX and no extension of GCC's but __typeof__.
test_vendored_sources_need_nothing_that_msvc_lacks() {
    tar -xf "$tarball" --strip-components=2 --wildcards '*/amalgamation/*'
    for source in command.c glslang.c shaderc.c windows.c; do
        x86_64-w64-mingw32-gcc -std=c11 -pedantic-errors -Werror=vla -fsyntax-only $source
        sed -E 's/^ *# *include *<(.*)>/HEADER \1/' $source | clang -std=c11 -E -P -undef -D_MSC_VER=1939 -D_WIN32 -
    done >bare
    grep -oE '\b__[a-z][a-z_]*\b' bare | sort -u | holds - __typeof__
    exits 1 grep -E 'HEADER (dirent|dlfcn|pthread|strings|unistd)\.h' bare
}

# What the hosted CI does with MSVC.
test_tarball_tests_itself() {
    tar -xf "$tarball"
    cmake -S glslcc-*/tests/tarball -B 'build dir' -G Ninja
    cmake --build 'build dir'
    ctest --test-dir 'build dir' | has - '0 tests failed out of 5'
}

test_vendored_twice_with_gcc() {
    copy_engine
    vendor_checkout glslang
    vendor_tarball shaderc
    CC=gcc CXX=g++ cmake -B 'build dir' -G Ninja
    cmake --build 'build dir'
    works 'build dir/engine'
    cmake --install 'build dir' --prefix installed
    holds <(ls installed) lib
    follows_an_update
}

test_vendored_from_git_and_shared_with_clang() {
    copy_engine
    CC=clang CXX=clang++ cmake -B 'build dir' -G 'Unix Makefiles' -DBUILD_SHARED_LIBS=ON -DGLSLANG_ENABLE_INSTALL=ON \
        -DSHADERC_SKIP_INSTALL=OFF -DFETCH="GIT_REPOSITORY;file://$root;GIT_TAG;$(git -C "$root" rev-parse HEAD)"
    cmake --build 'build dir' -j "$(nproc)"
    works 'build dir/engine'
    ldd 'build dir/engine' | has - libglslang.so

    cmake --install 'build dir' --prefix installed
    holds <(ls installed/bin) glslang glslangValidator glslc
    cc -fsyntax-only -Iinstalled/include installed/include/shaderc/shaderc.h
    cmake -S "$root/tests/dropin" -B client -G Ninja -DCMAKE_PREFIX_PATH="$PWD/installed"
    cmake --build client --target glslang_c
    client/glslang_c
}

test_vendored_for_windows() {
    copy_engine
    mkdir -p "$build/windows"
    printf '#!/bin/sh\nexec "$WINE" "$@"\n' | install /dev/stdin emulator
    cmake -B 'build dir' -G Ninja -DFETCH="URL;$tarball" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_EXE_LINKER_FLAGS=-static \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ \
        -DCMAKE_CROSSCOMPILING_EMULATOR="$PWD/emulator"
    works "$root/tests/platforms/with_wine" "$build/windows" sh -c 'ninja -C "build dir" >&2 && ./emulator "build dir/engine.exe"'
}

test_vendored_with_meson() {
    copy_engine
    vendor_checkout glslang
    vendor_tarball shaderc
    meson setup 'build dir' --force-fallback-for=shaderc
    ninja -C 'build dir'
    works 'build dir/engine'
    follows_an_update
}

test_vendored_checkout_says_what_it_lacks() {
    copy_engine
    vendor_checkout glslang
    refuses 'lacks SPIRV-Headers' cmake -S subprojects/glslang -B 'build dir' -G Ninja -DSPIRV_HEADERS=/none
}
