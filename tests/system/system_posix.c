#include "system/system.h"

#include <EGL/egl.h>
#include <execinfo.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os.h"
#include "support/test.h"

enum { MOST_FRAMES = 48 };

static void print_stack(int number, siginfo_t *cause, void *context)
{
    (void)context;
    psiginfo(cause, "crashed");
    void *frames[MOST_FRAMES];
    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    _exit(128 + number);
}

void trace_crashes(void)
{
    const struct sigaction action = {.sa_sigaction = print_stack, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

char *make_temporary_folder(void)
{
    char *path = format_text("/tmp/onedraw-test-XXXXXX");
    assert_non_null(mkdtemp(path));
    return path;
}

void remove_folder(const char *path)
{
    const Finished removal = os_run((const char *[]){"rm", "-rf", path, NULL}, 0);
    free(removal.output);
    free(removal.errors);
}

bool make_symbolic_link(const char *target, const char *path)
{
    return symlink(target, path) == 0;
}

bool make_hard_link(const char *target, const char *path)
{
    return link(target, path) == 0;
}

void set_variable(const char *name, const char *value)
{
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

size_t heap_bytes_in_use(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

uintptr_t thread_id(void)
{
    return (uintptr_t)pthread_self();
}

GlFunction *find_gl_function(const char *name)
{
    return eglGetProcAddress(name);
}

intptr_t program_start(const char *const *arguments, const char *folder, const char *output_path,
                       const char *errors_path)
{
    fflush(NULL);
    const pid_t id = fork();
    assert_true(id >= 0);
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (chdir(folder) == 0 && freopen(output_path, "w", stdout) &&
            freopen(errors_path, "w", stderr))
            execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return id;
}

bool program_has_ended(intptr_t id, int *status)
{
    int report = 0;
    if (waitpid((pid_t)id, &report, WNOHANG) != id)
        return false;
    *status = WIFEXITED(report) ? WEXITSTATUS(report) : -1;
    return true;
}

void program_stop(intptr_t id)
{
    kill((pid_t)id, SIGTERM);
    waitpid((pid_t)id, NULL, 0);
}
