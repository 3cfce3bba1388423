/* holder r|rw FILE COMMAND: runs the command while it holds the file open, as a program that reloads shaders does.
 * Meanwhile others may read the file, or read and write it. */
#include <string.h>
#include <windows.h>

int main(int count, char **words)
{
    if (count != 4)
        return 2;
    DWORD sharing = FILE_SHARE_READ | (strcmp(words[1], "rw") == 0 ? FILE_SHARE_WRITE : 0), status = 2;
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (CreateFileA(words[2], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) != INVALID_HANDLE_VALUE &&
        CreateProcessA(NULL, words[3], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process) &&
        WaitForSingleObject(process.hProcess, INFINITE) == WAIT_OBJECT_0)
        GetExitCodeProcess(process.hProcess, &status);
    return (int)status;
}
