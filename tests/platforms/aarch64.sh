# shellcheck shell=bash disable=SC2154

test_same_bytes() {
    gives_the_same_bytes qemu-aarch64 "$build/glslcc" -j2
}
