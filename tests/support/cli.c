#include "support/cli.h"

#include <string.h>

static Finished last;
static json_t *last_json;

const char *onedraw_path(void)
{
    static char *built; // this program is BUILD/tests/FOLDER/NAME
    if (!built) {
        char *own = os_own_path();
        built = format_text("%.*s../../onedraw", (int)(os_last_part(own) - own), own);
        free(own);
    }
    return getenv("ONEDRAW") ? getenv("ONEDRAW") : built;
}

const Finished *run_onedraw(const char *const *arguments)
{
    free(last.output);
    free(last.errors);
    json_decref(last_json);
    last_json = NULL;

    const char **command = NULL;
    arrput(command, onedraw_path());
    do
        arrput(command, *arguments);
    while (*arguments++);
    last = os_run(command, 600);
    arrfree(command);
    return &last;
}

void assert_status(const Finished *run, int status)
{
    if (run->status != status)
        stop_test("exit %d (signal %d), not %d: %s%s", run->status, run->signal, status,
                  run->output, run->errors);
}

void assert_refused(const Finished *run, int status, const char *part)
{
    assert_status(run, status);
    assert_contains(run->errors, "onedraw: ");
    const char *line = strstr(run->errors, "onedraw: "); // a driver may have its say first
    assert_contains(line, part);
    assert_string_equal(strchr(line, '\n'), "\n");
}

json_t *output_json(const Finished *run)
{
    assert_status(run, 0);
    json_decref(last_json);
    json_error_t error;
    last_json = json_loads(run->output, 0, &error);
    assert_ok(json_is_object(last_json), error);
    return last_json;
}

json_int_t number_in(const json_t *json, const char *key)
{
    assert_true(json_is_integer(json_object_get(json, key)));
    return json_integer_value(json_object_get(json, key));
}
