#undef _POSIX_C_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity and realpath
#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

const char OS_SEPARATORS[] = "/";

static bool read_open_file(int file, size_t limit, Bytes *bytes, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return failure(error, "not a regular file");
    const size_t size = (size_t)status.st_size;
    if (size > limit)
        return failure(error, "%zu bytes is past the limit of %zu", size, limit);

    uint8_t *data = calloc(size + 1, 1);
    if (!data)
        return failure(error, "its %zu MiB do not fit in memory", size >> 20);
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(file, data + done, size - done);
        if (count <= 0) {
            error_set(error, "%s", count < 0 ? strerror(errno) : "it shrank while being read");
            free(data);
            return false;
        }
        done += (size_t)count;
    }
    *bytes = (Bytes){data, size};
    return true;
}

bool os_read_file(const char *path, size_t limit, Bytes *bytes, Error *error)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // a pipe must not block
    if (file < 0)
        return failure(error, "%s: %s", path, strerror(errno));
    const bool ok = read_open_file(file, limit, bytes, error);
    close(file);
    return ok || failure_in(error, "%s", path);
}

bool os_read_start(const char *path, void *start, size_t capacity, size_t *size)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    const ssize_t count = read(file, start, capacity);
    close(file);
    *size = (size_t)MAX(count, 0);
    return count >= 0;
}

// Leaves the cause in errno.
static bool write_whole(const char *path, int flags, mode_t mode, const void *data, size_t size)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
    if (file < 0)
        return false;
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, (const char *)data + done, size - done);
        if (count < 0) {
            const int cause = errno;
            close(file);
            errno = cause;
            return false;
        }
        done += (size_t)count;
    }
    return close(file) == 0;
}

bool os_write_file(const char *path, const void *data, size_t size, Error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) // a device or a pipe cannot be replaced, only written
        return write_whole(path, 0, 0, data, size) ||
               failure(error, "cannot write %s: %s", path, strerror(errno));

    char *target = exists ? realpath(path, NULL) : NULL; // a link stays a link
    char *draft = format_text("%s.%ld.part", target ? target : path, (long)getpid());
    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    bool ok = (!exists || access(path, W_OK) == 0) &&
              write_whole(draft, O_CREAT | O_EXCL, mode, data, size);
    if (ok && exists)
        chmod(draft, mode); // undoes the umask, where the file system has modes at all
    ok = ok && rename(draft, target ? target : path) == 0;
    if (!ok) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    free(target);
    return ok;
}

bool os_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool os_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool os_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool os_is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool os_is_inside(const char *path, const char *folder)
{
    char *inner = realpath(path, NULL), *outer = realpath(folder, NULL);
    const size_t length = outer ? strlen(outer) : 0;
    const bool inside = inner && outer && strncmp(inner, outer, length) == 0 &&
                        (length == 1 || inner[length] == '/' || inner[length] == '\0');
    free(inner);
    free(outer);
    return inside;
}

bool os_make_folders(const char *path, Error *error)
{
    char *partial = format_text("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = os_is_folder(partial) || mkdir(partial, 0777) == 0 ||
             (errno == EEXIST && os_is_folder(partial)) || // another run has just made it
             failure(error, "cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    free(partial);
    return ok;
}

struct File {
    int descriptor;
    uint64_t size;
};

static File *open_regular(const char *path, int flags)
{
    const int descriptor = open(path, flags | O_NONBLOCK | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return NULL;
    }
    File *file = allocate(1, sizeof *file);
    *file = (File){descriptor, (uint64_t)status.st_size};
    return file;
}

File *os_file_open(const char *path)
{
    return open_regular(path, O_RDONLY);
}

File *os_file_create(const char *path)
{
    return open_regular(path, O_WRONLY | O_CREAT | O_EXCL);
}

bool os_file_close(File *file)
{
    const bool ok = close(file->descriptor) == 0;
    free(file);
    return ok;
}

uint64_t os_file_size(const File *file)
{
    return file->size;
}

bool os_file_read(const File *file, uint64_t offset, void *data, size_t bytes)
{
    for (size_t done = 0; done < bytes;) {
        const ssize_t count =
            pread(file->descriptor, (char *)data + done, bytes - done, (off_t)(offset + done));
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool os_file_write(File *file, const void *data, size_t bytes)
{
    for (size_t done = 0; done < bytes;) {
        const ssize_t count = write(file->descriptor, (const char *)data + done, bytes - done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

const uint8_t *os_file_map(const File *file)
{
    const void *data = mmap(NULL, file->size, PROT_READ, MAP_SHARED, file->descriptor, 0);
    return data == MAP_FAILED ? NULL : data;
}

void os_unmap(const uint8_t *data, size_t bytes)
{
    munmap((void *)data, bytes);
}

void os_forget_mapped(const uint8_t *data, size_t bytes)
{
    madvise((void *)data, bytes, MADV_DONTNEED);
}

bool os_file_facts(const char *path, FileFacts *facts)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *facts = (FileFacts){(uint64_t)status.st_size,
                         (double)(now.tv_sec - status.st_mtim.tv_sec) +
                             (double)(now.tv_nsec - status.st_mtim.tv_nsec) * 1e-9};
    return true;
}

bool os_has_room(const char *folder, uint64_t bytes, uint64_t spare)
{
    struct rlimit limit; // a write past it ends the process
    struct statvfs disk;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur &&
           statvfs(folder, &disk) == 0 && (uint64_t)disk.f_bavail * disk.f_frsize >= bytes + spare;
}

void os_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

void os_remove(const char *path)
{
    unlink(path);
}

bool os_rename(const char *path, const char *new_path)
{
    return rename(path, new_path) == 0;
}

// By the XDG Base Directory Specification, which ignores a relative path.
char *os_cache_folder(void)
{
    const char *chosen = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        return format_text("%s", chosen);
    return home && home[0] == '/' ? format_text("%s/.cache", home) : NULL;
}

uint32_t os_process_id(void)
{
    return (uint32_t)getpid();
}

char **os_list_folder(const char *path)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    char **names = NULL;
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0)
            arrput(names, format_text("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

uint64_t os_file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec +
           (uint64_t)status.st_size;
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool os_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

uint32_t os_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

void os_lower_thread_priority(void)
{
#ifdef __linux__ // elsewhere a priority is the whole process's
    setpriority(PRIO_PROCESS, 0, 10);
#endif
}

FILE *os_memory_stream_open(char **text, size_t *size)
{
    return open_memstream(text, size);
}

bool os_memory_stream_close(FILE *stream)
{
    return fclose(stream) == 0;
}

// Reads two pipes to their ends. False if the deadline came first.
static bool drain(struct pollfd pipes[2], FILE *sinks[2], double deadline)
{
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (deadline > 0 && os_seconds() > deadline)
            return false;
        if (poll(pipes, 2, 50) <= 0)
            continue;
        for (int i = 0; i < 2; i++) {
            if (!pipes[i].revents)
                continue;
            char chunk[65536];
            const ssize_t count = read(pipes[i].fd, chunk, sizeof chunk);
            if (count > 0)
                fwrite(chunk, 1, (size_t)count, sinks[i]);
            else
                pipes[i].fd = -1;
        }
    }
    return true;
}

typedef struct {
    pid_t id;
    int output[2], errors[2]; // pipes
    int cause;                // why it did not start, or 0
} Child;

static Child child_prepare(void)
{
    Child child = {.output = {-1, -1}, .errors = {-1, -1}};
    if (pipe2(child.output, O_CLOEXEC) != 0 || pipe2(child.errors, O_CLOEXEC) != 0)
        child.cause = errno;
    return child;
}

static Finished child_finish(const Child *child, const char *name, double limit_seconds)
{
    Finished finished = {.status = -1};
    size_t errors_size;
    FILE *sinks[2] = {memory_stream_open(&finished.output, &finished.output_size),
                      memory_stream_open(&finished.errors, &errors_size)};
    close(child->output[1]);
    close(child->errors[1]);

    if (child->cause) {
        fprintf(sinks[1], "cannot run %s: %s\n", name, strerror(child->cause));
    } else {
        struct pollfd pipes[2] = {{child->output[0], POLLIN, 0}, {child->errors[0], POLLIN, 0}};
        finished.timed_out =
            !drain(pipes, sinks, limit_seconds > 0 ? os_seconds() + limit_seconds : 0);
        if (finished.timed_out)
            kill(child->id, SIGKILL);
        int status = 0;
        waitpid(child->id, &status, 0);
        finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        finished.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        finished.timed_out |= finished.signal == SIGXCPU;
    }
    close(child->output[0]);
    close(child->errors[0]);
    memory_stream_close(sinks[0]);
    memory_stream_close(sinks[1]);
    return finished;
}

Finished os_run(const char *const *arguments, double limit_seconds)
{
    Child child = child_prepare();
    if (!child.cause) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, child.output[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, child.errors[1], STDERR_FILENO);
        child.cause =
            posix_spawnp(&child.id, arguments[0], &actions, NULL, (char **)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return child_finish(&child, arguments[0], limit_seconds);
}

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit((unsigned)resource, &limit) == 0 && value < limit.rlim_cur)
        setrlimit((unsigned)resource, &(struct rlimit){value, limit.rlim_max});
}

static void limit_growth(uint64_t more_bytes)
{
    FILE *usage = fopen("/proc/self/statm", "re");
    if (!usage)
        return;
    unsigned long pages;
    if (fscanf(usage, "%*u %*u %*u %*u %*u %lu", &pages) == 1)
        lower_limit(RLIMIT_DATA, pages * (uint64_t)sysconf(_SC_PAGESIZE) + more_bytes);
    fclose(usage);
}

Finished os_run_apart(const IsolatedTask *task)
{
    Child child = child_prepare();
    if (!child.cause && (child.id = fork()) < 0)
        child.cause = errno;
    if (child.cause || child.id > 0)
        return child_finish(&child, "a second process", 30.0 * task->cpu_seconds);

    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL); // the parent's handlers would carry on with the parent's work
    dup2(child.errors[1], STDOUT_FILENO);
    dup2(child.errors[1], STDERR_FILENO);
    close(child.output[0]);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, task->cpu_seconds);
    limit_growth(task->more_bytes);
    FILE *output = fdopen(child.output[1], "w");
    if (output)
        task->work(task->inputs, output);
    _Exit(output && fclose(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

char *os_own_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

// Inside single quotes only a single quote is special.
char *os_quote(const char *text)
{
    char *word = allocate(4 * strlen(text) + 3, 1), *end = word;
    *end++ = '\'';
    for (; *text; text++)
        end += *text == '\'' ? sprintf(end, "'\\''") : sprintf(end, "%c", *text);
    *end = '\'';
    return word;
}
