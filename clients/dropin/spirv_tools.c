/* Assembly and validation are SPIRV-Tools' work. Its library is large, so it is loaded only when one of them is asked
 * for, and then stays. The few types of its interface are repeated here, so that building needs none of its files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/dropin/dropin.h"

#ifdef _WIN32
#include <windows.h>
#define LIBRARY "SPIRV-Tools-shared.dll"
#define FIND_FUNCTION(library, name) (void (*)(void)) GetProcAddress(library, name)
#define WHY_NOT_OPEN() "cannot load " LIBRARY

/* Looks beside the file that holds this code, and then where Windows looks. MinGW's name has a prefix. */
static void *open_library(void)
{
    static const wchar_t *const names[] = {L"" LIBRARY, L"lib" LIBRARY};
    HMODULE self = NULL, library = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, names[0],
                       &self);
    wchar_t path[1024 + sizeof "lib" LIBRARY] = L"";
    GetModuleFileNameW(self, path, 1024);
    wchar_t *separator = wcsrchr(path, L'\\');
    for (size_t i = 0; i < COUNT_OF(names) && separator && !library; i++) {
        wcscpy(separator + 1, names[i]);
        library = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    }
    for (size_t i = 0; i < COUNT_OF(names) && !library; i++)
        library = LoadLibraryW(names[i]);
    return library;
}
#else
#include <dlfcn.h>
#ifdef __APPLE__
#define LIBRARY "libSPIRV-Tools-shared.dylib"
#define OWN_FOLDER "@loader_path/"
#else
#define LIBRARY "libSPIRV-Tools-shared.so"
#define OWN_FOLDER "$ORIGIN/"
#endif
#define FIND_FUNCTION(library, name) dlsym(library, name)
#define WHY_NOT_OPEN() dlerror()

/* Looks beside the file that holds this code, and then where the loader looks. */
static void *open_library(void)
{
    void *library = dlopen(OWN_FOLDER LIBRARY, RTLD_LAZY);
    return library ? library : dlopen(LIBRARY, RTLD_LAZY);
}
#endif

/* spv_binary_t, which counts words, and spv_text_t, which counts bytes. */
typedef struct {
    const void *items;
    size_t count;
} Buffer;

typedef struct {
    size_t line, column, index;
    const char *message;
} Complaint;

enum { INDENT = 1 << 3, FRIENDLY_NAMES = 1 << 6 };

/* Values of spv_target_env, by the minor version of SPIR-V. */
static const int universal_environments[] = {0, 2, 10, 17, 20, 22, 24};
static const int vulkan_environments[] = {1, 18, 18, 18, 21, 23, 25};
enum { OPENGL_ENVIRONMENT = 9, NEWEST_MINOR = 6 };

typedef struct {
    void *library, *context;
    Complaint *complaint;
} Tools;

#define CALL(tools, result, name, ...) ((result(*)(__VA_ARGS__))FIND_FUNCTION((tools)->library, #name))

static ToolOutput failure(const char *what, const char *why)
{
    ToolOutput output = {0};
    append_text(&output.bytes, &output.length, "error: %s: %s\n", what, why);
    return output;
}

static ToolOutput success(const void *bytes, size_t length)
{
    char *copy = calloc(length + 1, 1);
    return copy ? (ToolOutput){true, memcpy(copy, bytes, length), length} : (ToolOutput){0};
}

static bool open_tools(Tools *tools, int environment)
{
    *tools = (Tools){open_library()};
    if (tools->library)
        tools->context = CALL(tools, void *, spvContextCreate, int)(environment);
    return tools->context;
}

/* Returns the output if it is a success, and otherwise the reason. */
static ToolOutput close_tools(Tools *tools, ToolOutput output, const char *what)
{
    if (!output.bytes && !tools->library)
        return failure("assembly needs SPIRV-Tools", WHY_NOT_OPEN());
    if (!output.bytes)
        output = failure(what, tools->complaint ? tools->complaint->message
                               : tools->context ? "out of memory"
                                                : LIBRARY " does not know the target");
    CALL(tools, void, spvDiagnosticDestroy, Complaint *)(tools->complaint);
    CALL(tools, void, spvContextDestroy, void *)(tools->context);
    return output;
}

ToolOutput assemble(const char *text, size_t length, unsigned spirv_version)
{
    if (spirv_version - 10 > NEWEST_MINOR)
        return failure("cannot assemble", "unknown SPIR-V version");
    Tools tools;
    ToolOutput output = {0};
    Buffer *binary = NULL;
    if (open_tools(&tools, universal_environments[spirv_version - 10]) &&
        !CALL(&tools, int, spvTextToBinary, void *, const char *, size_t, Buffer **,
              Complaint **)(tools.context, text, length, &binary, &tools.complaint)) {
        output = success(binary->items, binary->count * sizeof(uint32_t));
        CALL(&tools, void, spvBinaryDestroy, Buffer *)(binary);
    }
    char place[48];
    snprintf(place, sizeof place, "line %zu", tools.complaint ? tools.complaint->line + 1 : 0);
    return close_tools(&tools, output, place);
}

ToolOutput disassemble(const uint32_t *words, size_t count)
{
    Tools tools;
    ToolOutput output = {0};
    Buffer *text = NULL;
    if (open_tools(&tools, universal_environments[NEWEST_MINOR]) &&
        !CALL(&tools, int, spvBinaryToText, void *, const uint32_t *, size_t, uint32_t, Buffer **,
              Complaint **)(tools.context, words, count, INDENT | FRIENDLY_NAMES, &text, &tools.complaint)) {
        output = success(text->items, text->count);
        CALL(&tools, void, spvTextDestroy, Buffer *)(text);
    }
    return close_tools(&tools, output, "cannot disassemble the module");
}

/* What depends on the device's features is allowed, as the command's --validate allows it. */
static bool is_valid(Tools *tools, Buffer binary)
{
    void *settings = CALL(tools, void *, spvValidatorOptionsCreate, void)();
    CALL(tools, void, spvValidatorOptionsSetScalarBlockLayout, void *, bool)(settings, true);
    CALL(tools, void, spvValidatorOptionsSetWorkgroupScalarBlockLayout, void *, bool)(settings, true);
    CALL(tools, void, spvValidatorOptionsSetAllowLocalSizeId, void *, bool)(settings, true);
    int status = CALL(tools, int, spvValidateWithOptions, void *, void *, Buffer *,
                      Complaint **)(tools->context, settings, &binary, &tools->complaint);
    CALL(tools, void, spvValidatorOptionsDestroy, void *)(settings);
    return !status;
}

ToolOutput validate(const uint32_t *words, size_t count, const glslcc_options *options)
{
    unsigned minor = spirv_version_of(words[1]) - 10;
    bool is_universal = options->export_functions || (options->opengl && minor);
    int environment = is_universal      ? universal_environments[minor]
                      : options->opengl ? OPENGL_ENVIRONMENT
                                        : vulkan_environments[minor];
    Tools tools;
    bool is_open = open_tools(&tools, environment);
    if (!tools.library) /* as in a glslang that was built without SPIRV-Tools */
        return success("", 0);
    bool passed = is_open && is_valid(&tools, (Buffer){words, count});
    return close_tools(&tools, passed ? success("", 0) : (ToolOutput){0}, "the module is invalid");
}
