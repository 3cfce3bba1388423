# shellcheck shell=bash disable=SC2154
# The npm package, as installed from its tarball.

tarball=$(echo "$build"/wasm/glslcc-*.tgz)

install_package() {
    echo '{ "type": "module" }' >package.json
    npm install --offline --no-audit --no-fund "$tarball"
    cp "$root"/tests/platforms/javascript/* .
    ln -s "$build"/node_modules/{playwright-core,vite} node_modules
}

test_package_is_small() {
    [ "$(stat -c %s "$tarball")" -lt 400000 ]
}

test_example_in_the_manual() {
    install_package
    example js "$root/docs/javascript.md" >example.js
    node example.js | grep 'words, and an output named colour'
}

test_interface_in_node() {
    install_package
    node node.js
}

test_interface_in_chromium() {
    install_package
    node chromium.js
}

test_under_vite() {
    install_package
    node vite.js
}

test_types() {
    install_package
    "$build/node_modules/.bin/tsc" --strict --noEmit --target es2022 --module nodenext types.ts
}

test_same_bytes() {
    install_package
    lay_out_shaders
    node same_bytes.js "$native"
}
