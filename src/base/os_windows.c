#include "base/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"

// On a laptop with two GPUs, NVIDIA's and AMD's drivers give the faster one to a program that
// exports these.
__declspec(dllexport) const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) const DWORD AmdPowerXpressRequestHighPerformance = 1;

const char OS_SEPARATORS[] = "/\\";

// ---- Text and errors

static wchar_t *to_utf16(const char *text)
{
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)size, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

static char *to_utf8(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// Why the last call failed. The usual causes are worded as on other systems.
static const char *last_cause(void)
{
    const DWORD code = GetLastError();
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND)
        return strerror(ENOENT);
    if (code == ERROR_ACCESS_DENIED)
        return strerror(EACCES);
    if (code == ERROR_DISK_FULL)
        return strerror(ENOSPC);
    static _Thread_local char text[768];
    wchar_t wide[256] = L"unknown cause";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, code, 0, wide, LENGTH(wide), NULL);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL);
    return text;
}

// ---- Files

// A path as Windows takes it. Only one that starts with \\?\ may be longer than 260 characters.
typedef struct {
    wchar_t text[4096];
} NativePath;

static NativePath native(const char *path)
{
    enum { LONGEST_PLAIN = MAX_PATH - 13 }; // a folder must leave room for a short name
    NativePath result = {L""};
    wchar_t *given = to_utf16(path), full[LENGTH(result.text) - 8];
    const DWORD length = GetFullPathNameW(given, LENGTH(full), full, NULL);
    free(given);
    if (length == 0 || length >= LENGTH(full))
        return result;
    const bool on_network = full[0] == L'\\';
    if (length <= LONGEST_PLAIN || (on_network && wcschr(L"?.", full[2])))
        wcscpy(result.text, full);
    else
        wcscat(wcscpy(result.text, on_network ? L"\\\\?\\UNC" : L"\\\\?\\"), full + on_network);
    return result;
}

// Files and folders alike. Others stay free to change or replace it. NULL on failure.
static HANDLE open_path(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    const HANDLE file = CreateFileW(native(path).text, access,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

typedef struct {
    enum { MISSING, REGULAR_FILE, FOLDER, DEVICE } kind;
    uint64_t size, changed, index;
    DWORD volume;
} FileStatus;

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static uint64_t ticks_of(FILETIME time) // of 100 ns
{
    return join_halves(time.dwHighDateTime, time.dwLowDateTime);
}

static FileStatus status_of_handle(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return (FileStatus){.kind = DEVICE};
    return (FileStatus){.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER
                                                                                  : REGULAR_FILE,
                        .size = join_halves(about.nFileSizeHigh, about.nFileSizeLow),
                        .changed = ticks_of(about.ftLastWriteTime),
                        .index = join_halves(about.nFileIndexHigh, about.nFileIndexLow),
                        .volume = about.dwVolumeSerialNumber};
}

static FileStatus status_of(const char *path)
{
    const HANDLE file = open_path(path, 0, OPEN_EXISTING, 0);
    if (!file)
        return (FileStatus){.kind = MISSING};
    const FileStatus status = status_of_handle(file);
    CloseHandle(file);
    return status;
}

enum { LARGEST_TRANSFER = 1 << 26 };

static bool read_at(HANDLE file, uint64_t offset, void *data, size_t size)
{
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count, offset += count) {
        OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
        const DWORD wanted = (DWORD)MIN(size - done, LARGEST_TRANSFER);
        if (!ReadFile(file, (char *)data + done, wanted, &count, &place) || count == 0)
            return false;
    }
    return true;
}

static bool write_all(HANDLE file, const void *data, size_t size)
{
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile(file, (const char *)data + done, (DWORD)MIN(size - done, LARGEST_TRANSFER),
                       &count, NULL))
            return false;
    return true;
}

static bool read_open_file(HANDLE file, size_t limit, Bytes *bytes, Error *error)
{
    const FileStatus status = status_of_handle(file);
    if (status.kind != REGULAR_FILE)
        return failure(error, "not a regular file");
    if (status.size > limit)
        return failure(error, "%zu bytes is past the limit of %zu", status.size, limit);
    uint8_t *data = calloc(status.size + 1, 1);
    if (!data)
        return failure(error, "its %zu MiB do not fit in memory", status.size >> 20);
    if (!read_at(file, 0, data, status.size)) {
        error_set(error, "%s", last_cause());
        free(data);
        return false;
    }
    *bytes = (Bytes){data, status.size};
    return true;
}

bool os_read_file(const char *path, size_t limit, Bytes *bytes, Error *error)
{
    const HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!file)
        return failure(error, "%s: %s", path, last_cause());
    const bool ok = read_open_file(file, limit, bytes, error);
    CloseHandle(file);
    return ok || failure_in(error, "%s", path);
}

bool os_read_start(const char *path, void *start, size_t capacity, size_t *size)
{
    const HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!file)
        return false;
    const FileStatus status = status_of_handle(file);
    *size = MIN(capacity, status.size);
    const bool ok = status.kind != FOLDER && read_at(file, 0, start, *size);
    CloseHandle(file);
    return ok;
}

// With every link followed. NULL if it does not exist.
static char *real_path(const char *path)
{
    const HANDLE file = open_path(path, 0, OPEN_EXISTING, 0);
    if (!file)
        return NULL;
    NativePath real;
    const DWORD length = GetFinalPathNameByHandleW(file, real.text, LENGTH(real.text), 0);
    CloseHandle(file);
    if (length == 0 || length >= LENGTH(real.text)) // some virtual drives cannot say
        real = native(path);
    return to_utf8(real.text);
}

static bool write_whole(const char *path, DWORD creation, const void *data, size_t size)
{
    const HANDLE file = open_path(path, GENERIC_WRITE, creation, 0);
    if (!file)
        return false;
    const bool ok = write_all(file, data, size);
    const DWORD cause = GetLastError();
    CloseHandle(file);
    SetLastError(cause);
    return ok;
}

// A virus scanner or the search index may hold a new file open for a moment.
bool os_rename(const char *path, const char *new_path)
{
    for (int tries = 1;
         !MoveFileExW(native(path).text, native(new_path).text, MOVEFILE_REPLACE_EXISTING);
         tries++) {
        const DWORD cause = GetLastError();
        if (tries == 10 || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
            return false;
        Sleep(20);
    }
    return true;
}

bool os_write_file(const char *path, const void *data, size_t size, Error *error)
{
    const FileStatus old = status_of(path);
    if (old.kind == DEVICE || old.kind == FOLDER) // such as NUL, which cannot be replaced
        return (old.kind == DEVICE && write_whole(path, OPEN_EXISTING, data, size)) ||
               failure(error, "cannot write %s: %s", path,
                       old.kind == FOLDER ? strerror(EISDIR) : last_cause());

    char *target = real_path(path); // a link stays a link
    char *draft = format_text("%s.%lu.part", target ? target : path, GetCurrentProcessId());
    const bool ok =
        write_whole(draft, CREATE_NEW, data, size) && os_rename(draft, target ? target : path);
    if (!ok) {
        error_set(error, "cannot write %s: %s", path, last_cause());
        os_remove(draft);
    }
    free(draft);
    free(target);
    return ok;
}

bool os_is_file(const char *path)
{
    return status_of(path).kind == REGULAR_FILE;
}

bool os_is_folder(const char *path)
{
    return status_of(path).kind == FOLDER;
}

// A junction counts. A file that OneDrive keeps is a reparse point too, but is no link.
bool os_is_link(const char *path)
{
    const HANDLE file = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file)
        return false;
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag);
    CloseHandle(file);
    return (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

bool os_is_same_file(const char *path, const char *other)
{
    const FileStatus a = status_of(path), b = status_of(other);
    if (a.index != 0) // some network drives do not number their files
        return a.index == b.index && a.volume == b.volume;
    return os_is_inside(path, other) && os_is_inside(other, path);
}

bool os_is_inside(const char *path, const char *folder)
{
    char *inner = real_path(path), *outer = real_path(folder);
    const size_t length = outer ? strlen(outer) : 0;
    const bool inside = inner && outer && _strnicmp(inner, outer, length) == 0 &&
                        (outer[length - 1] == '\\' || inner[length] == '\\' || !inner[length]);
    free(inner);
    free(outer);
    return inside;
}

bool os_make_folders(const char *path, Error *error)
{
    if (os_is_folder(path))
        return true;
    const size_t length = (size_t)(os_last_part(path) - path);
    char *parent = format_text("%.*s", length > 0 ? (int)length - 1 : 0, path);
    const bool has_parent =
        !parent[strspn(parent, OS_SEPARATORS)] || os_make_folders(parent, error);
    free(parent);
    if (!has_parent)
        return false;
    if (!CreateDirectoryW(native(path).text, NULL))
        error_set(error, "cannot make the folder %s: %s", path, last_cause());
    return os_is_folder(path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **os_list_folder(const char *path)
{
    char *pattern = format_text("%s\\*", path), **names = NULL;
    WIN32_FIND_DATAW entry;
    const HANDLE search = FindFirstFileW(native(pattern).text, &entry);
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return NULL;
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            arrput(names, to_utf8(entry.cFileName));
    while (FindNextFileW(search, &entry));
    FindClose(search);
    if (names)
        qsort(names, count_of(names), sizeof *names, compare_names);
    return names;
}

uint64_t os_file_stamp(const char *path)
{
    const FileStatus status = status_of(path);
    return status.changed * 100 + status.size;
}

bool os_file_facts(const char *path, FileFacts *facts)
{
    const FileStatus status = status_of(path);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    *facts = (FileFacts){status.size, (double)(int64_t)(ticks_of(now) - status.changed) * 1e-7};
    return status.kind == REGULAR_FILE && !os_is_link(path);
}

void os_touch(const char *path)
{
    const HANDLE file = open_path(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    if (!file)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}

void os_remove(const char *path)
{
    DeleteFileW(native(path).text);
}

bool os_has_room(const char *folder, uint64_t bytes, uint64_t spare)
{
    char *inside = format_text("%s\\", folder); // a network share needs the final backslash
    ULARGE_INTEGER available;
    const bool known = GetDiskFreeSpaceExW(native(inside).text, &available, NULL, NULL);
    free(inside);
    return known && available.QuadPart >= bytes + spare;
}

char *os_cache_folder(void)
{
    const wchar_t *folder = _wgetenv(L"LOCALAPPDATA");
    return folder && *folder ? to_utf8(folder) : NULL;
}

// ---- Open files

struct File {
    HANDLE handle;
    uint64_t size;
};

static File *open_regular(const char *path, DWORD access, DWORD creation)
{
    const HANDLE handle = open_path(path, access, creation, 0);
    if (!handle)
        return NULL;
    const FileStatus status = status_of_handle(handle);
    if (status.kind != REGULAR_FILE) {
        CloseHandle(handle);
        return NULL;
    }
    File *file = allocate(1, sizeof *file);
    *file = (File){handle, status.size};
    return file;
}

File *os_file_open(const char *path)
{
    return open_regular(path, GENERIC_READ, OPEN_EXISTING);
}

File *os_file_create(const char *path)
{
    return open_regular(path, GENERIC_WRITE, CREATE_NEW);
}

bool os_file_close(File *file)
{
    const bool ok = CloseHandle(file->handle);
    free(file);
    return ok;
}

uint64_t os_file_size(const File *file)
{
    return file->size;
}

bool os_file_read(const File *file, uint64_t offset, void *data, size_t bytes)
{
    return read_at(file->handle, offset, data, bytes);
}

bool os_file_write(File *file, const void *data, size_t bytes)
{
    return write_all(file->handle, data, bytes);
}

const uint8_t *os_file_map(const File *file)
{
    const HANDLE mapping = CreateFileMappingW(file->handle, NULL, PAGE_READONLY, 0, 0, NULL);
    if (!mapping)
        return NULL;
    const uint8_t *data = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, file->size);
    CloseHandle(mapping);
    return data;
}

void os_unmap(const uint8_t *data, size_t bytes)
{
    (void)bytes;
    UnmapViewOfFile(data);
}

// Unlocking pages that are not locked takes them out of the working set.
void os_forget_mapped(const uint8_t *data, size_t bytes)
{
    VirtualUnlock((void *)data, bytes);
}

// ---- Streams in memory
// Windows has none. A temporary file serves, which it keeps off the disk while memory lasts.

static HANDLE open_temporary_file(void)
{
    static _Atomic unsigned count;
    wchar_t wide[MAX_PATH + 1] = L"";
    GetTempPathW(LENGTH(wide), wide);
    char *folder = to_utf8(wide);
    char *path = format_text("%sonedraw-%lu-%u", folder, GetCurrentProcessId(), count++);
    const HANDLE file = open_path(path, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    free(path);
    free(folder);
    return file;
}

static _Thread_local struct MemoryStream {
    FILE *stream;
    char **text;
    size_t *size;
} * memory_streams; // those that are open

FILE *os_memory_stream_open(char **text, size_t *size)
{
    const HANDLE file = open_temporary_file();
    FILE *stream = file ? _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY), "wb") : NULL;
    if (stream)
        arrput(memory_streams, ((struct MemoryStream){stream, text, size}));
    return stream;
}

bool os_memory_stream_close(FILE *stream)
{
    uint32_t i = 0;
    while (memory_streams[i].stream != stream)
        i++;
    Bytes bytes = {0};
    const HANDLE file = (HANDLE)_get_osfhandle(_fileno(stream));
    const bool ok = fflush(stream) == 0 && !ferror(stream) &&
                    read_open_file(file, SIZE_MAX, &bytes, &(Error){""});
    fclose(stream);
    *memory_streams[i].text = (char *)bytes.data;
    *memory_streams[i].size = bytes.size;
    arrdelswap(memory_streams, i);
    return ok;
}

// ---- Time and threads

double os_seconds(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart / (double)per_second.QuadPart;
}

void os_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000 + 0.999));
}

uint32_t os_core_count(void)
{
    DWORD_PTR own = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own ? (uint32_t)__builtin_popcountll(own) : 1;
}

void os_lower_thread_priority(void)
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

// ---- Processes

uint32_t os_process_id(void)
{
    return GetCurrentProcessId();
}

char *os_own_path(void)
{
    NativePath path;
    return GetModuleFileNameW(NULL, path.text, LENGTH(path.text)) ? to_utf8(path.text) : NULL;
}

// Backslashes are special only before a quote, where they are doubled.
char *os_quote(const char *text)
{
    char *word = allocate(2 * strlen(text) + 3, 1), *end = word;
    *end++ = '"';
    for (; *text; text++) {
        const char after_backslashes = text[strspn(text, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            *end++ = '\\';
        *end++ = *text;
    }
    *end = '"';
    return word;
}

static wchar_t *command_line_of(const char *const *arguments)
{
    char *line = os_quote(*arguments);
    while (*++arguments) {
        char *word = os_quote(*arguments), *longer = format_text("%s %s", line, word);
        free(word);
        free(line);
        line = longer;
    }
    wchar_t *wide = to_utf16(line);
    free(line);
    return wide;
}

enum { STDIN, STDOUT, STDERR, STREAM_COUNT };

typedef struct {
    HANDLE streams[STREAM_COUNT]; // temporary files, which unlike pipes never fill up
    double seconds, cpu_seconds;  // limits; 0 is none
    uint64_t bytes;
} Child;

static Child child_prepare(double seconds)
{
    return (Child){{open_temporary_file(), open_temporary_file(), open_temporary_file()},
                   .seconds = seconds};
}

// The job limits its memory, and ends it if this process ends first.
static HANDLE child_start(const Child *child, const char *const *arguments, HANDLE job)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            (child->bytes ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0),
        .ProcessMemoryLimit = child->bytes};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (!SetHandleInformation(child->streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            return NULL;
    SetFilePointer(child->streams[STDIN], 0, NULL, FILE_BEGIN);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                          .hStdInput = child->streams[STDIN],
                          .hStdOutput = child->streams[STDOUT],
                          .hStdError = child->streams[STDERR]};
    PROCESS_INFORMATION started;
    wchar_t *line = command_line_of(arguments);
    const bool runs =
        CreateProcessW(NULL, line, NULL, NULL, true, DETACHED_PROCESS | CREATE_SUSPENDED, NULL,
                       NULL, &start, &started);
    free(line);
    if (!runs)
        return NULL;
    AssignProcessToJobObject(job, started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return started.hProcess;
}

static double cpu_seconds_of(HANDLE process)
{
    FILETIME start, end, kernel = {0}, user = {0};
    GetProcessTimes(process, &start, &end, &kernel, &user);
    return (double)(ticks_of(kernel) + ticks_of(user)) * 1e-7;
}

static Finished child_wait(const Child *child, HANDLE process)
{
    const double start = os_seconds();
    while (WaitForSingleObject(process, 50) == WAIT_TIMEOUT)
        if ((child->seconds > 0 && os_seconds() - start > child->seconds) ||
            (child->cpu_seconds > 0 && cpu_seconds_of(process) > child->cpu_seconds)) {
            TerminateProcess(process, EXIT_FAILURE);
            WaitForSingleObject(process, 5000); // a thread inside a driver may never end
            return (Finished){.status = -1, .signal = SIGTERM, .timed_out = true};
        }
    DWORD code = EXIT_FAILURE;
    GetExitCodeProcess(process, &code);
    if (code <= INT_MAX) // the codes of exceptions have the top bit set
        return (Finished){.status = (int)code};
    return (Finished){.status = -1,
                      .signal = code == STATUS_STACK_BUFFER_OVERRUN ? SIGABRT : SIGSEGV};
}

static char *text_written_to(HANDLE file, size_t *size)
{
    Bytes bytes = {0};
    const bool ok = read_open_file(file, SIZE_MAX, &bytes, &(Error){""});
    *size = bytes.size;
    return ok ? (char *)bytes.data : allocate(1, 1);
}

static Finished child_run(const Child *child, const char *const *arguments)
{
    const HANDLE job = CreateJobObjectW(NULL, NULL), process = child_start(child, arguments, job);
    Finished finished = {.status = -1};
    if (process) {
        finished = child_wait(child, process);
        finished.errors = text_written_to(child->streams[STDERR], &(size_t){0});
        CloseHandle(process);
    } else {
        finished.errors = format_text("cannot run %s: %s\n", arguments[0], last_cause());
    }
    finished.output = text_written_to(child->streams[STDOUT], &finished.output_size);
    CloseHandle(job);
    for (int i = 0; i < STREAM_COUNT; i++)
        CloseHandle(child->streams[i]);
    return finished;
}

Finished os_run(const char *const *arguments, double limit_seconds)
{
    const Child child = child_prepare(limit_seconds);
    return child_run(&child, arguments);
}

// Windows cannot fork. This program starts again with one argument, and reads the task and then
// its inputs from standard input. It may load elsewhere, so the function goes as an offset.
static const char TASK_ARGUMENT[] = "--isolated-task";
extern IMAGE_DOS_HEADER __ImageBase;

Finished os_run_apart(const IsolatedTask *task)
{
    enum { PROGRAM_BYTES = 64 << 20 };
    Child child = child_prepare(30.0 * task->cpu_seconds);
    child.cpu_seconds = task->cpu_seconds;
    child.bytes = PROGRAM_BYTES + task->more_bytes;
    IsolatedTask sent = *task;
    sent.work = (IsolatedWork *)((uintptr_t)task->work - (uintptr_t)&__ImageBase);
    write_all(child.streams[STDIN], &sent, sizeof sent);
    for (size_t i = 0; i < LENGTH(task->inputs); i++) {
        write_all(child.streams[STDIN], task->inputs[i].data, task->inputs[i].size);
        child.bytes += task->inputs[i].size;
    }
    char *program = os_own_path();
    const Finished finished =
        child_run(&child, (const char *[]){program ? program : "onedraw", TASK_ARGUMENT, NULL});
    free(program);
    return finished;
}

static int do_isolated_task(void)
{
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    IsolatedTask task;
    uint64_t offset = sizeof task;
    bool ok = status_of_handle(input).kind == REGULAR_FILE && read_at(input, 0, &task, sizeof task);
    for (Bytes *part = task.inputs; ok && part < task.inputs + LENGTH(task.inputs); part++) {
        part->data = allocate(part->size + 1, 1);
        ok = read_at(input, offset, part->data, part->size);
        offset += part->size;
    }
    if (!ok) {
        fputs("its input did not fit in the temporary folder\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *output = _fdopen(_dup(_fileno(stdout)), "wb");
    _dup2(_fileno(stderr), _fileno(stdout));
    if (output)
        ((IsolatedWork *)((uintptr_t)task.work + (uintptr_t)&__ImageBase))(task.inputs, output);
    return output && fclose(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

// ---- The console

// The console belongs to the shell, which gets it back as it was.
static UINT usual_code_page;

static void console_restore(void)
{
    if (usual_code_page)
        SetConsoleOutputCP(usual_code_page);
}

static BOOL WINAPI on_interrupt(DWORD kind)
{
    (void)kind;
    console_restore();
    return false; // on to the default handler, which ends the program
}

static void console_prepare(void)
{
    _setmode(_fileno(stdout), _O_BINARY); // lines end as in the files that we write
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    if (_isatty(_fileno(stdout)))
        setvbuf(stdout, NULL, _IONBF, 0);
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_interrupt, true);
    atexit(console_restore);
}

// After a double click the console is ours alone, and would close before its message was read.
static void console_wait_if_own(void)
{
    if (os_errors_go_to_terminal() && GetConsoleProcessList((DWORD[2]){0}, 2) == 1 &&
        _isatty(_fileno(stdin))) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }
}

// MinGW's printf would send a console one byte at a time, which flickers and splits UTF-8 letters.
// The linker's --wrap brings every call here.
int __real___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);

int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments)
{
    char *text = NULL;
    if (!_isatty(_fileno(stream)))
        return __real___mingw_vfprintf(stream, format, arguments);
    const int length = __mingw_vasprintf(&text, format, arguments);
    const bool ok = length >= 0 && _write(_fileno(stream), text, (unsigned)length) >= 0;
    free(text);
    return ok ? length : -1;
}

bool os_errors_go_to_terminal(void)
{
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}

// ---- The program's start and end

// One line, where Windows would show a dialog or nothing at all.
static _Noreturn void end_in_crash(DWORD code)
{
    fprintf(stderr, "onedraw: crashed (exception 0x%lx)\n", code);
    console_restore();
    console_wait_if_own();
    TerminateProcess(GetCurrentProcess(), code);
    _Exit(EXIT_FAILURE);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    end_in_crash(exception->ExceptionRecord->ExceptionCode);
}

static void on_abort(int number)
{
    (void)number;
    end_in_crash(STATUS_STACK_BUFFER_OVERRUN); // what Microsoft's own abort gives
}

// PowerShell completes a folder as '.\my labs\', and passes it so that it reads as .\my labs"
static void mend_final_quote(char *argument)
{
    char *quote = strchr(argument, '"');
    if (!quote || quote[1])
        return;
    *quote = '\\';
    if (!os_is_folder(argument))
        *quote = '"';
}

int _dowildcard = 0; // a `*` in an argument is not expanded, however MinGW was configured

int main(int count, char **arguments);
int wmain(int count, wchar_t **wide);

// With -municode the program starts here, so `main` gets UTF-8 whatever the system's code page.
int wmain(int count, wchar_t **wide)
{
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
    console_prepare();
    char **arguments = allocate((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++)
        arguments[i] = to_utf8(wide[i]);
    if (count == 2 && strcmp(arguments[1], TASK_ARGUMENT) == 0)
        return do_isolated_task();
    mend_final_quote(arguments[count - 1]);
    const int status = main(count, arguments);
    if (status != EXIT_SUCCESS)
        console_wait_if_own();
    return status;
}
