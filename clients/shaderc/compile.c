/* shaderc's compiler and its results. A result is glslcc's own, or else what SPIRV-Tools made. */
#include <stdlib.h>
#include <string.h>

#include "clients/shaderc/options.h"

typedef shaderc_compilation_status Status;
typedef enum { MODULE, ASSEMBLY, PREPROCESSED } Product;

typedef struct shaderc_compilation_result {
    Status status;
    const char *bytes, *messages;
    size_t length, error_count, warning_count;
    glslcc_result compiled;
    char *tool_output;
} Result;

static const Options default_options;

/* Includes */

/* Holds a copy of the path that ends in a zero, as the library needs. release_include finds this structure from that
 * path's address. */
typedef struct {
    shaderc_include_result *answer;
    char path[];
} Inclusion;

static void give_back(const Options *options, shaderc_include_result *answer)
{
    if (options->release && answer)
        options->release(options->include_user, answer);
}

static glslcc_included_file open_include(void *user, const char *requested, const char *includer, bool angled,
                                         size_t depth)
{
    const Options *options = user;
    int type = angled ? shaderc_include_type_standard : shaderc_include_type_relative;
    shaderc_include_result *answer = options->resolve(options->include_user, requested, type, includer, depth);
    /* As in C, what is not found as "name" is looked for as <name>. */
    if (!angled && !(answer && answer->source_name_length)) {
        give_back(options, answer);
        return open_include(user, requested, includer, true, depth);
    }
    if (!answer)
        return (glslcc_included_file){0};
    size_t length = answer->source_name_length ? answer->source_name_length : answer->content_length;
    Inclusion *inclusion = calloc(1, sizeof(Inclusion) + length + 1);
    if (!inclusion) {
        give_back(options, answer);
        return (glslcc_included_file){.failure = "out of memory"};
    }
    inclusion->answer = answer;
    if (length)
        memcpy(inclusion->path, answer->source_name_length ? answer->source_name : answer->content, length);
    if (!answer->source_name_length)
        return (glslcc_included_file){.path = inclusion->path, .failure = length ? inclusion->path : NULL};
    return (glslcc_included_file){inclusion->path, answer->content_length ? answer->content : "",
                                  answer->content_length};
}

static void release_include(void *user, const glslcc_included_file *file)
{
    if (!file->path)
        return;
    Inclusion *inclusion = (Inclusion *)(file->path - offsetof(Inclusion, path));
    give_back(user, inclusion->answer);
    free(inclusion);
}

/* Compiling */

static Result *fail(Result *result, Status status, const char *message)
{
    result->status = status;
    result->messages = message;
    result->bytes = "";
    result->length = 0;
    result->error_count = 1;
    return result;
}

static Result *take_tool_output(Result *result, ToolOutput output, Status status_of_failure)
{
    result->tool_output = output.bytes;
    if (!output.succeeded)
        return fail(result, status_of_failure, output.bytes ? output.bytes : OUT_OF_MEMORY);
    result->bytes = output.bytes;
    result->length = output.length;
    return result;
}

static void take_diagnostics(Result *result)
{
    const glslcc_result *compiled = &result->compiled;
    result->status =
        compiled->succeeded ? shaderc_compilation_status_success : shaderc_compilation_status_compilation_error;
    result->messages = compiled->log;
    for (size_t i = 0; i < compiled->diagnostic_count; i++) {
        const glslcc_diagnostic *each = &compiled->diagnostics[i];
        result->error_count += each->severity == GLSLCC_ERROR;
        result->warning_count += each->severity == GLSLCC_WARNING;
    }
}

static bool lacks_stage(const glslcc_result *compiled)
{
    if (compiled->succeeded || !compiled->diagnostic_count)
        return false;
    /* That error ends the compile. An #error could say the same, but it would have a line. */
    const glslcc_diagnostic *last = &compiled->diagnostics[compiled->diagnostic_count - 1];
    return !last->line && strstr(last->message, "cannot tell the shader's stage") == last->message;
}

/* shaderc preprocesses the whole source before it infers the stage, so an error in that takes precedence: it may be why
 * no '#pragma shader_stage' was reached. */
static void prefer_preprocessor_errors(glslcc_result *compiled, const char *path, const char *source, size_t length,
                                       glslcc_options options)
{
    options.preprocess_only = true;
    glslcc_result preprocessed = glslcc_compile(path, source, length, &options);
    if (preprocessed.succeeded) {
        glslcc_release(&preprocessed);
        return;
    }
    glslcc_release(compiled);
    *compiled = preprocessed;
}

static Result *take_product(Result *result, const Options *options, Product product)
{
    const glslcc_result *compiled = &result->compiled;
    if (product == PREPROCESSED) {
        result->bytes = compiled->preprocessed;
        result->length = compiled->preprocessed_length;
        return result;
    }
    /* In shaderc it is the optimizer that keeps to this bound. */
    if (options->plain.optimization && options->largest_bound && compiled->words[3] > options->largest_bound)
        return fail(result, shaderc_compilation_status_internal_error,
                    "error: the module has more ids than the options' max_id_bound\n");
    if (product == ASSEMBLY)
        return take_tool_output(result, disassemble(compiled->words, compiled->word_count),
                                shaderc_compilation_status_internal_error);
    result->bytes = (const char *)compiled->words;
    result->length = compiled->word_count * sizeof *compiled->words;
    return result;
}

static Result *new_result(void)
{
    Result *result = malloc(sizeof(Result));
    if (result)
        *result = (Result){.bytes = "", .messages = ""};
    return result;
}

static Result *compile(const char *source, size_t length, shaderc_shader_kind kind, const char *path,
                       const Options *options, Product product)
{
    Result *result = new_result();
    if (!result)
        return NULL;
    options = options ? options : &default_options;
    glslcc_options translation;
    const char *failure = translate_options(options, &translation);
    if (failure)
        return fail(result, shaderc_compilation_status_compilation_error, failure);
    char *preamble = options->macros.count ? join_macros(&options->macros) : NULL;
    if (options->macros.count && !preamble)
        return fail(result, shaderc_compilation_status_internal_error, OUT_OF_MEMORY);
    choose_stage(&translation, kind);
    translation.preamble = preamble;
    translation.preprocess_only = product == PREPROCESSED;
    translation.suppress_warnings |= product == PREPROCESSED;
    translation.include_at_depth = options->resolve ? open_include : NULL;
    translation.release_include = release_include;
    translation.include_user = (void *)options;
    result->compiled = glslcc_compile(path, source, length, &translation);
    if (lacks_stage(&result->compiled))
        prefer_preprocessor_errors(&result->compiled, path, source, length, translation);
    free(preamble);
    take_diagnostics(result);
    if (result->error_count == 1 && lacks_stage(&result->compiled))
        result->status = shaderc_compilation_status_invalid_stage;
    return result->status == shaderc_compilation_status_success ? take_product(result, options, product) : result;
}

#define COMPILER(name, product)                                                                                        \
    GLSLCC_API Result *shaderc_compile_into_##name(shaderc_compiler_t compiler, const char *source, size_t length,     \
                                                   shaderc_shader_kind kind, const char *path,                         \
                                                   const char *entry_point, Options *options)                          \
    {                                                                                                                  \
        (void)compiler, (void)entry_point;                                                                             \
        return compile(source, length, kind, path, options, product);                                                  \
    }

COMPILER(spv, MODULE)
COMPILER(spv_assembly, ASSEMBLY)
COMPILER(preprocessed_text, PREPROCESSED)

GLSLCC_API Result *shaderc_assemble_into_spv(shaderc_compiler_t compiler, const char *text, size_t length,
                                             Options *options)
{
    (void)compiler;
    glslcc_options translation;
    translate_options(options ? options : &default_options, &translation);
    Result *result = new_result();
    return result ? take_tool_output(result, assemble(text, length, translation.spirv_version),
                                     shaderc_compilation_status_invalid_assembly)
                  : NULL;
}

/* glslcc keeps nothing between compiles, so a compiler is just a distinct pointer that is not NULL. */
GLSLCC_API shaderc_compiler_t shaderc_compiler_initialize(void)
{
    return malloc(1);
}

GLSLCC_API void shaderc_compiler_release(shaderc_compiler_t compiler)
{
    free(compiler);
}

GLSLCC_API void shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    *version = shaderc_spirv_version_1_6;
    *revision = 1;
}

/* Results */

GLSLCC_API void shaderc_result_release(Result *result)
{
    if (!result)
        return;
    glslcc_release(&result->compiled);
    free(result->tool_output);
    free(result);
}

#define GETTER(type, name, field)                                                                                      \
    GLSLCC_API type shaderc_result_get_##name(Result *result)                                                          \
    {                                                                                                                  \
        return result->field;                                                                                          \
    }

GETTER(size_t, length, length)
GETTER(size_t, num_warnings, warning_count)
GETTER(size_t, num_errors, error_count)
GETTER(Status, compilation_status, status)
GETTER(const char *, bytes, bytes)
GETTER(const char *, error_message, messages)
