# shellcheck shell=bash disable=SC2154
# Another build of the compiler gives the modules and messages of the native one, on every case and golden.

native=${NATIVE:?the absolute path of the native glslcc}

# Shaders with the same flags share a process, because an emulator is slow to start.
lay_out_shaders() {
    local file folder
    cp -r "$root/testdata/goldens" .
    for file in "$root"/testdata/cases/*.cases; do
        folder=$(basename "$file" .cases)
        mkdir "$folder"
        split_cases "$file" "$folder" | sed "s,^,$folder/,"
    done >shaders
    list_goldens | sed 's,^testdata/,,' >>shaders
    # Outputs are named for their inputs, so a process takes no two of one name.
    awk '{ path = $1; name = path; sub(/.*\//, "", name); $1 = ""; key = seen[name, $0]++ $0 }
        !(key in paths) { order[++count] = key; flags[key] = $0 } { paths[key] = paths[key] " ../../" path }
        END { for (i = 1; i <= count; i++) print flags[order[i]] paths[order[i]] }' shaders >batches
}

# compile_batches FOLDER OPTIONS COMMAND...
compile_batches() {
    local words number=0
    while read -ra words; do
        mkdir -p "$1/$((++number))"
        # shellcheck disable=SC2086
        (cd "$1/$number" && { "${@:3}" -c $2 "${words[@]}" || echo "status $?"; } >messages 2>&1 </dev/null)
    done <batches
}

# gives_the_same_bytes COMMAND...
gives_the_same_bytes() {
    lay_out_shaders
    for options in '' -O '-gVS --reflect=-'; do
        compile_batches theirs "$options" "$@" &
        compile_batches native "$options" "$native"
        wait $!
        diff -r native theirs | head -40
        [ "$(find theirs -name '*.spv' | wc -l)" -gt 250 ]
        rm -r native theirs
    done
}
