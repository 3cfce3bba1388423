# shellcheck shell=bash disable=SC2154
# The extension as it is packed.

test_in_code_server() {
    mkdir -p tests/platforms/javascript
    cp -r "$root/tests/vscode" tests
    cp "$root/tests/platforms/javascript/browser.js" tests/platforms/javascript
    cp -r "$root/testdata/editor" project
    sed "s|@FOLDER@|$PWD/project/built|" project/built/compile_commands.json.in >project/built/compile_commands.json
    ln -s "$build/node_modules" .
    echo '{ "type": "module" }' >package.json
    rm -rf "$build/vscode/screenshots"
    HOME=$PWD node tests/vscode/scenes.js "$PWD/project" "$build/vscode/screenshots"
}
