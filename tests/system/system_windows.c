#include "system/system.h"

// The manifest makes the code page UTF-8, so the calls that take `char *` serve.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <GLFW/glfw3.h>
#include <malloc.h>

#include "base/os.h"
#include "support/test.h"

void trace_crashes(void)
{
    // cmocka names the exception.
}

// The name holds a space and letters of no single code page, so that every test meets them.
char *make_temporary_folder(void)
{
    char parent[3 * MAX_PATH];
    assert_true(GetTempPathA(sizeof parent, parent));
    char *path = format_text("%sonedraw \xc3\xa9\xd0\x96\xe6\x97\xa5 %lu-%llu", parent,
                             GetCurrentProcessId(), GetTickCount64());
    assert_true(CreateDirectoryA(path, NULL));
    return path;
}

void remove_folder(const char *path)
{
    char **names = os_is_link(path) ? NULL : os_list_folder(path);
    for (uint32_t i = 0; i < count_of(names); i++) {
        char *inner = format_text("%s\\%s", path, names[i]);
        if (os_is_folder(inner))
            remove_folder(inner);
        else
            os_remove(inner);
        free(inner);
    }
    texts_free(names);
    char *unlimited = format_text("\\\\?\\%s", path); // in length
    RemoveDirectoryA(unlimited);
    free(unlimited);
}

bool make_symbolic_link(const char *target, const char *path)
{
    const DWORD flags = SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE |
                        (os_is_folder(target) ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0);
    return CreateSymbolicLinkA(path, target, flags) && os_is_link(path); // Wine only pretends
}

bool make_hard_link(const char *target, const char *path)
{
    return CreateHardLinkA(path, target, NULL);
}

void set_variable(const char *name, const char *value)
{
    assert_int_equal(_putenv_s(name, value ? value : ""), 0);
}

size_t heap_bytes_in_use(void)
{
    size_t bytes = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    return bytes;
}

uintptr_t thread_id(void)
{
    return GetCurrentThreadId();
}

GlFunction *find_gl_function(const char *name)
{
    return glfwGetProcAddress(name);
}

static HANDLE open_log(const char *path)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = true};
    return CreateFileA(path, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL);
}

intptr_t program_start(const char *const *arguments, const char *folder, const char *output_path,
                       const char *errors_path)
{
    char *line = NULL;
    FILE *stream = memory_stream_open(&line, &(size_t){0});
    for (; *arguments; arguments++) {
        char *word = os_quote(*arguments);
        fprintf(stream, "%s ", word);
        free(word);
    }
    memory_stream_close(stream);

    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = open_log(output_path),
                          .hStdError = open_log(errors_path)};
    PROCESS_INFORMATION started;
    assert_true(CreateProcessA(NULL, line, NULL, NULL, true, DETACHED_PROCESS, NULL, folder, &start,
                               &started));
    free(line);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    CloseHandle(started.hThread);

    const HANDLE job = CreateJobObjectA(NULL, NULL); // closed when this program ends
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, started.hProcess);
    return (intptr_t)started.hProcess;
}

bool program_has_ended(intptr_t id, int *status)
{
    DWORD code;
    if (WaitForSingleObject((HANDLE)id, 0) == WAIT_TIMEOUT ||
        !GetExitCodeProcess((HANDLE)id, &code))
        return false;
    *status = code <= INT_MAX ? (int)code : -1;
    CloseHandle((HANDLE)id);
    return true;
}

void program_stop(intptr_t id)
{
    TerminateProcess((HANDLE)id, EXIT_FAILURE);
    WaitForSingleObject((HANDLE)id, INFINITE);
    CloseHandle((HANDLE)id);
}
