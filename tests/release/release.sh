# shellcheck shell=bash disable=SC2154,SC2016
# The downloads. Each is unpacked into a folder with a space in its name.

unset MAKEFLAGS MAKELEVEL
downloads=$build/release
# shellcheck source=tests/platforms/bare_debian.sh
. "$root/tests/platforms/bare_debian.sh"

# unpack SYSTEM: sets $prefix.
unpack() {
    prefix="$PWD/my tools"
    if [[ $1 == windows-* ]]; then unzip -q "$downloads/glslcc-$VERSION-$1.zip"; else tar -xf "$downloads/glslcc-$VERSION-$1.tar.gz"; fi
    mv "glslcc-$VERSION-$1" "$prefix"
    shader x.frag
}

# serves COMMAND...: that language server finds a mistake.
serves() {
    "$@" --version | has - "$VERSION"
    shader wrong.frag 'int x = misspelt;'
    start
    open wrong.frag
    ("$@" <session || true) | has - "undeclared variable 'misspelt'"
}

test_checksums_cover_every_download() {
    (cd "$downloads" && sha256sum --check --quiet SHA256SUMS)
    cut -c67- "$downloads/SHA256SUMS" | sed "s/$VERSION/V/" | holds - glslcc-V-darwin-{arm64,x64}.vsix \
        glslcc-V-linux-{aarch64.tar.gz,arm64.vsix,x64.vsix,x86_64.tar.gz} glslcc-V-macos-{aarch64,x86_64}.tar.gz \
        glslcc-V-win32-x64.vsix glslcc-V-windows-x86_64.zip glslcc-V.{tar.gz,tgz} glslcc_V_{amd64,arm64}.deb
}

test_archives_name_no_folder_of_the_build() {
    for system in linux-{x86_64,aarch64} macos-{x86_64,aarch64} windows-x86_64; do
        unpack "$system"
        has "$prefix/share/doc/glslcc/THIRD-PARTY-LICENSES" 'The Khronos Group'
        has "$prefix/share/doc/glslcc/THIRD-PARTY-LICENSES" 'Milo Yip'
        exits 1 grep -rlF -e "$root" -e "$build" -e "$(realpath "$build/releasing/zig")" "$prefix"
        rm -r "$prefix"
    done
}

test_each_extension_has_the_server_of_its_system() {
    for pair in linux-x86_64:linux-x64 linux-aarch64:linux-arm64 macos-x86_64:darwin-x64 macos-aarch64:darwin-arm64 windows-x86_64:win32-x64; do
        unpack "${pair%:*}"
        unzip -q "$downloads/glslcc-$VERSION-${pair#*:}.vsix" -d "$prefix/vsix"
        server=$(cd "$prefix/bin" && echo glslcc-lsp*)
        cmp "$prefix/bin/$server" "$prefix/vsix/extension/server/$server"
        [ -x "$prefix/vsix/extension/server/$server" ]
        has "$prefix/vsix/extension.vsixmanifest" "TargetPlatform=\"${pair#*:}\""
        has "$prefix/vsix/extension/ThirdPartyNotices.txt" 'Milo Yip'
        rm -r "$prefix"
    done
}

test_linux_archive() {
    unpack linux-x86_64
    "$prefix/lib/glslcc/bin/glslangValidator" -V x.frag
    spirv-val frag.spv
    serves "$prefix/bin/glslcc-lsp"
    readelf -l "$prefix/bin/glslcc" >segments
    lacks segments INTERP
    objdump -T "$prefix"/{bin/glslcc-lsp,lib/*.so,lib/glslcc/lib/*.so} | grep -o 'GLIBC_[0-9.]*' | sort -uV >versions
    (cat versions && echo GLIBC_2.28) | sort -V | tail -1 | holds - GLIBC_2.28
    has "$prefix/share/doc/glslcc/THIRD-PARTY-LICENSES" 'Rich Felker'

    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig:$prefix/lib/glslcc/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib:$prefix/lib/glslcc/lib"
    eval "cc \"\$root/tests/driver/library.c\" $(pkg-config --cflags --libs glslcc) -lm -o own"
    ./own
    eval "cc \"\$root/tests/dropin/glslang_c.c\" $(pkg-config --cflags --libs glslang) -o stand-in"
    ./stand-in
    cmake -S "$root/tests/install/variants" -B variants -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DLANGUAGE=C -DMAIN=main.c -DEXACT_WIDTH=1
    cmake --build variants
    variants/lister | has - 'wide.FACTOR_3 192'
}

test_aarch64_archive() {
    unpack linux-aarch64
    qemu-aarch64 "$prefix/bin/glslcc" x.frag
    spirv-val a.spv
    serves qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/bin/glslcc-lsp"
}

test_debian_packages_pass_lintian() {
    lintian --no-override --fail-on error --allow-root "$downloads"/*.deb
}

test_debian_package_beside_the_peers() {
    bare_debian
    inside 'apt-get update -qq && apt-get install -y -qq --no-install-recommends pkg-config glslang-tools glslc glslang-dev libshaderc-dev' >/dev/null
    shader system/glslcc/x.frag
    cp "$downloads/glslcc_${VERSION}_amd64.deb" "$root/tests/driver/library.c" system/glslcc
    inside 'dpkg -i ./*.deb && glslcc x.frag && cc library.c $(pkg-config --cflags --libs glslcc) -lm && ./a.out'
    spirv-val system/glslcc/a.spv
    inside 'glslc --version' >version
    lacks version glslcc
    inside 'PATH=/usr/lib/glslcc/bin:$PATH glslc --version' | has - "glslcc $VERSION"
}

test_windows_archive() {
    unpack windows-x86_64
    x86_64-w64-mingw32-objdump -p "$prefix"/{bin,lib/glslcc/bin}/*.dll |
        sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t.*\] \(_*[a-zA-Z]*\).*/\1/p' | sort -u | holds - glslang glslcc shaderc
    $RUN_WINDOWS "$prefix/lib/glslcc/bin/glslc.exe" x.frag
    spirv-val a.spv
    x86_64-w64-mingw32-gcc "$root/tests/driver/library.c" -I"$prefix/include" "$prefix/lib/libglslcc.dll.a" -o "$prefix/bin/client.exe"
    $RUN_WINDOWS "$prefix/bin/client.exe"
}

# Clang and lld-link stand for MSVC here. The client uses no C library, since Microsoft's is not at hand.
test_windows_import_libraries() {
    unpack windows-x86_64
    cat >client.c <<'END'
const char *glslcc_version(void);
void *shaderc_compiler_initialize(void);
int glslang_initialize_process(void);
int start(void) { return *glslcc_version() == '0' && shaderc_compiler_initialize() && glslang_initialize_process() ? 7 : 1; }
END
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(client C)
find_package(glslcc REQUIRED)
find_package(glslang CONFIG REQUIRED)
find_library(shaderc shaderc_combined REQUIRED)
set(CMAKE_C_STANDARD_LIBRARIES "")
add_executable(client client.c)
target_link_options(client PRIVATE /entry:start /nodefaultlib /manifest:no /subsystem:console)
target_link_libraries(client glslcc::shared glslang::glslang ${shaderc})
END
    ln -s "$(command -v clang)" clang-cl
    cmake -B client -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER="$PWD/clang-cl" \
        -DCMAKE_LINKER="$(command -v lld-link-14)" -DCMAKE_AR="$(command -v llvm-lib-14)" -DCMAKE_PREFIX_PATH="$prefix;$prefix/lib/glslcc"
    cmake --build client
    cp "$prefix"/{bin,lib/glslcc/bin}/*.dll client
    exits 7 "$RUN_WINDOWS" client/client.exe
}

test_completions() {
    unpack linux-x86_64
    COMP_LINE='glslcc -O --target-env=vulkan1.' bash -c '. "$0"; COMP_POINT=99 COMP_WORDBREAKS=" ="; _glslcc; echo "${COMPREPLY[@]}"' \
        "$prefix/share/bash-completion/completions/glslcc" | holds - 'vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4'
    fish -c 'source $argv[1]; complete -C "glslcc -mfmt=n"; complete -C "glslcc x.f"' \
        "$prefix/share/fish/vendor_completions.d/glslcc.fish" | cut -f1 | holds - -mfmt=num x.frag
    # Zsh completes only on a terminal.
    PATH="$prefix/bin:$PATH" timeout 60 zsh -f -c 'zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)0} \$fpath); autoload compinit; compinit -u -D; glslcc() { echo \"got \$*.\"; }"
        zpty -w shell $'"'"'glslcc -Wshared-r\t-o x.f\t'"'"'
        zpty -r shell answer "*got -*"$'"'"'\n'"'"'
        print -r -- $answer' "$prefix/share/zsh/site-functions" | has - 'got -Wshared-race -o x.frag.'
}
