/* Stands in for a program of SPIRV-Tools, or clang-format, under Wine, by running the native one of its own name. It
 * reads and writes its streams as the real one would on Windows: text has CR LF. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

typedef LONG WINAPI NativeSpawner(const char *const *words, int wait);
typedef char *CDECL NativeNamer(const wchar_t *path);

static void copy_stream(FILE *from, FILE *to)
{
    char buffer[4096];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from));)
        fwrite(buffer, 1, size, to);
    fclose(from);
    fclose(to);
}

static void (*find_in(const char *library, const char *name))(void)
{
    return (void (*)(void))GetProcAddress(GetModuleHandleA(library), name);
}

int main(int count, char **arguments)
{
    enum { FIXED_WORDS = 6, MOST_WORDS = 32 };
    const char *words[MOST_WORDS] = {"/bin/sh", "-c", "e=$2 i=$0 o=$1; shift 2; exec \"$@\" <\"$i\" >\"$o\" 2>\"$e\""};
    wchar_t folder[MAX_PATH], files[3][MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    for (int i = 0; i < 3; i++) {
        GetTempFileNameW(folder, L"spv", 0, files[i]);
        words[3 + i] = ((NativeNamer *)find_in("kernel32", "wine_get_unix_file_name"))(files[i]);
    }
    for (int i = 0; i < count && FIXED_WORDS + i + 1 < MOST_WORDS; i++)
        words[FIXED_WORDS + i] = arguments[i];

    _setmode(0, _O_BINARY);
    _setmode(1,
             strcmp(arguments[0], "spirv-as") == 0 || strcmp(arguments[0], "clang-format") == 0 ? _O_BINARY : _O_TEXT);
    copy_stream(stdin, _wfopen(files[0], L"wb"));
    LONG status = ((NativeSpawner *)find_in("ntdll", "__wine_unix_spawnvp"))(words, TRUE);
    copy_stream(_wfopen(files[1], L"rb"), stdout);
    copy_stream(_wfopen(files[2], L"rb"), stderr);
    for (int i = 0; i < 3; i++)
        DeleteFileW(files[i]);
    return (int)status;
}
