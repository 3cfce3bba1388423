# shellcheck shell=bash disable=SC2154
# Checks that shader-test fails when it should, since no passing test can show that.
faulty=$root/tests/execute/faulty_tests.txt

# fails_with MESSAGE OPTION...: the message must be there, and not only in the name of the test.
fails_with() {
    if "$build/shader-test" --compiler "$build/glslcc" --jobs 1 "${@:2}" "$faulty" >out 2>&1; then
        complain "the runner passed"
    fi
    sed -i /^FAIL/d out
    has out "$1"
}

sed -n 's/^\[test \(.*\)\]$/\1/p' "$faulty" | while read -r name; do
    check "$name" fails_with "$name" --only "$name"
done
check "no test" fails_with '0 passed, 0 failed' --only 'the name of no test'
check "no compiler" fails_with "cannot run 'no-such-compiler'" --compiler no-such-compiler --only 'does not compile'
VK_DRIVER_FILES=/dev/null check "no driver" fails_with 'no Vulkan driver is installed' --device any
