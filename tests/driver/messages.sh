# shellcheck shell=bash
# Colour and JSON.

on_terminal() {
    exits 0 script -qc "env -u NO_COLOR TERM=xterm $*" /dev/null
}

test_colour_only_on_a_terminal() {
    shader x.vert 'int x = y;'
    exits 1 glslcc x.vert
    lacks err $'\033['
    on_terminal glslcc x.vert
    has out '[1;31m'
    on_terminal NO_COLOR=1 glslcc x.vert
    has out 'error:'
    lacks out '[1;31m'
    refuses $'\033[' glslcc -fdiagnostics-color=always x.vert
    refuses $'\033[' glslcc -fdiagnostics-color x.vert
}

test_json_diagnostics() {
    shader good.vert
    shader x.vert '#include "a.h"'
    echo '#error no "way"' >a.h
    exits 0 glslcc -fdiagnostics-format=json good.vert
    holds err '[]'
    exits 1 glslcc -fdiagnostics-format=json -c x.vert good.vert none.vert
    diff - err <<'END'
[
  {
    "severity": "error",
    "message": "#error no \"way\"",
    "file": "a.h",
    "line": 1,
    "column": 1,
    "end_line": 1,
    "end_column": 7,
    "notes": [
      {
        "severity": "note",
        "message": "'a.h' is included here",
        "file": "x.vert",
        "line": 2,
        "column": 10,
        "end_line": 2,
        "end_column": 11
      }
    ]
  },
  {
    "severity": "error",
    "message": "cannot read 'none.vert': No such file or directory",
    "file": "none.vert",
    "notes": []
  }
]
END
}

test_json_keeps_file_names_text() {
    posix_only
    exits 1 glslcc -fdiagnostics-format=json $'a"\\\n\xc3\xa9\xff\xed\xa0\x80.vert'
    has err '"file": "a\"\\\u000aé\ufffd\ufffd\ufffd\ufffd.vert"'
}

test_messages_stay_json_when_memory_runs_out() {
    posix_only
    [ -z "${SANITIZED:-}" ] || return 0 # the sanitizers reserve more than any such limit
    shader wrong.comp 'int a = missing;'
    truncate -s 200M huge.comp
    exits 1 bash -c 'ulimit -v 100000 && exec glslc -c -fdiagnostics-format=json wrong.comp huge.comp'
    [ "$(head -1 err)" = '[' ]
    tail -3 err >end
    holds end '  },' '  {"severity": "error", "message": "out of memory", "notes": []}' ']'
}
