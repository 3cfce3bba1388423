/* The names that a project's other files seem to give its shaders: the macros in a build script, and what a program
 * spells in its strings, as in
 *
 *     add_shader(blur.comp -DTILE_SIZE=8)        header += "uniform mat4 view;\n";
 *
 * They are only evidence that a name is no misspelling. So the files are read once, line by line, and none is parsed.
 */
#include <ctype.h>

#include "base/hash.h"
#include "clients/server/workspace/workspace.h"

/* A larger file is generated. The files nearest the top of the workspace are read first. */
enum { LARGEST_FILE = 512 << 10, MOST_BYTES = 24 << 20 };

static const char scripts[] = "cmakelists.txt makefile build cmake mk ninja gn bzl bazel sh bat cmd ps1 vcxproj";
static const char programs[] = "c cc cpp cxx h hpp m mm rs zig odin go d nim cs java kt swift js mjs jsx ts tsx py lua";

static MapKey word_key(RawToken word)
{
    return (MapKey){hash_text(word.text, word.length), word.length};
}

static bool has_small_letter(RawToken word)
{
    for (uint32_t i = 0; i < word.length; i++)
        if (islower((unsigned char)word.text[i]))
            return true;
    return false;
}

static bool is_type(RawToken word)
{
    static const char *const starts[] = {"vec", "ivec", "uvec", "mat2", "mat3", "mat4", "sampler", "float"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (word.length && has_prefix(word.text, starts[i]))
            return true;
    return false;
}

static void read_words(Workspace *workspace, const char *next, const char *end)
{
    for (RawToken word = {0}, previous = {0}; next < end; next += word.length ? word.length : 1) {
        previous = word.length ? word : next[-1] == ' ' ? previous : (RawToken){0};
        for (word = (RawToken){RAW_WORD, next}; isalnum((unsigned char)next[word.length]) || next[word.length] == '_';)
            word.length++;
        bool is_flag = word.length > 1 && *next == 'D' && next[-1] == '-';
        RawToken name = {RAW_WORD, next + is_flag, word.length - is_flag};
        if (name.length > 1 && (is_flag || is_raw(previous, "define") || is_type(previous) || !has_small_letter(name)))
            map_store(&workspace->arena, &workspace->host_names, word_key(name), workspace);
    }
}

/* Of a program, only what follows a quote is read, and the lines that can only be GLSL. */
static void read_lines(Workspace *workspace, const char *line, bool is_script)
{
    for (size_t length; *line; line += length + (line[length] != '\0')) {
        length = strcspn(line, "\n");
        size_t indentation = strspn(line, " \t"), start = is_script ? 0 : strcspn(line, "\"'`\n");
        if (has_prefix(line + indentation, "uniform ") || has_prefix(line + indentation, "varying "))
            start = indentation;
        if (start + 1 < length)
            read_words(workspace, line + start + 1, line + length);
    }
}

void read_host_code(Server *server)
{
    Workspace *workspace = need_workspace(server);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < workspace->files.count && bytes < MOST_BYTES && !workspace->has_read_host_code; i++) {
        const WorkspaceFile *file = workspace->files.items[i];
        const char *name = lower_case(&server->arena, file->name), *suffix = strrchr(name, '.');
        bool is_script = is_listed(scripts, name) || (suffix && is_listed(scripts, suffix + 1));
        FileStatus status;
        if (!file->exists || file->is_glsl || !(is_script || (suffix && is_listed(programs, suffix + 1))) ||
            strstr(file->path, "/node_modules/") || examine_path(file->path, &status) || status.size > LARGEST_FILE)
            continue;
        Arena scratch = new_arena();
        scratch.escape = server->arena.escape;
        File read;
        if (!read_file(&scratch, file->path, &read))
            read_lines(workspace, read.text.items, is_script);
        arena_release(&scratch);
        bytes += status.size;
    }
    workspace->has_read_host_code = true;
}

bool is_named_by_host_code(Server *server, const char *name)
{
    read_host_code(server);
    return map_find(&server->workspace->host_names, word_key((RawToken){RAW_WORD, name, (uint32_t)strlen(name)}));
}
