#include "support/process.h"

Process process_start(const char *const *arguments)
{
    static unsigned started;
    char name[32];
    snprintf(name, sizeof name, "logs/%u.output", ++started);
    Process process = {.output_path = scratch_file(name, "", 0)};
    snprintf(name, sizeof name, "logs/%u.errors", started);
    process.errors_path = scratch_file(name, "", 0);
    process.id =
        program_start(arguments, scratch_path(""), process.output_path, process.errors_path);
    return process;
}

bool process_runs(Process *process)
{
    if (process->id && program_has_ended(process->id, &process->status))
        process->id = 0;
    return process->id != 0;
}

void process_stop(Process *process)
{
    if (process_runs(process))
        program_stop(process->id);
    process->id = 0;
}

static const char *read_text(const char *path)
{
    static Bytes bytes;
    free(bytes.data);
    bytes.data = NULL;
    Error error;
    assert_ok(os_read_file(path, 1 << 24, &bytes, &error), error);
    return (const char *)bytes.data;
}

const char *process_output(const Process *process)
{
    return read_text(process->output_path);
}

const char *process_errors(const Process *process)
{
    return read_text(process->errors_path);
}

void pause_or_give_up(double since, int line, const char *condition)
{
    if (os_seconds() - since > 60)
        stop_test("line %d waited in vain for: %s", line, condition);
    os_sleep(0.03);
}
