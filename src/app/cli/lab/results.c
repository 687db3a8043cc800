#include "app/cli/lab/results.h"

#include <string.h>

#include "app/headless.h"
#include "app/lab/folder.h"
#include "base/os.h"

const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {[LAB_FAILED] = "failed",
                                                  [LAB_PASSED] = "passed",
                                                  [LAB_SKIPPED] = "skipped",
                                                  [LAB_NOT_STARTED] = "not started"};

static const struct {
    const char *key;
    size_t offset;
} TEXTS[] = {{"message", offsetof(Result, message)},
             {"alone", offsetof(Result, alone)},
             {"mistake", offsetof(Result, mistake)},
             {"note", offsetof(Result, note)}};

json_t *json_of_result(const Lab *lab, const Result *result, const char *picture)
{
    json_t *json = json_pack("{si ss ss}", "number", (int)lab_number(lab), "name", lab_name(lab),
                             "status", OUTCOME_NAMES[result->outcome]);
    for (size_t i = 0; i < LENGTH(TEXTS); i++) {
        const char *text = (const char *)result + TEXTS[i].offset;
        if (*text)
            json_object_set_new(json, TEXTS[i].key, json_text(text));
    }
    if (result->camera)
        json_object_set_new(json, "camera", json_integer(result->camera));
    if (result->has_picture)
        json_object_set_new(json, "picture", json_text(picture));
    return json;
}

static Result result_of_json(const json_t *json)
{
    Result result = {.camera = (uint32_t)json_integer_value(json_object_get(json, "camera")),
                     .has_picture = json_object_get(json, "picture")};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (strcmp(json_string_value(json_object_get(json, "status")), OUTCOME_NAMES[outcome]) == 0)
            result.outcome = outcome;
    for (size_t i = 0; i < LENGTH(TEXTS); i++) {
        const char *text = json_string_value(json_object_get(json, TEXTS[i].key));
        error_set((Error *)((char *)&result + TEXTS[i].offset), "%s", text ? text : "");
    }
    return result;
}

static Result check_here(const Options *options, const char *folder, const Lab *lab,
                         const char *picture)
{
    Result result = {.outcome = LAB_SKIPPED};
    Headless headless;
    if (lab->scene && !headless_open(&headless, options->device, ANY_SHADERS, &result.message))
        return result;
    LabSetup setup;
    if (lab_setup_open(&setup, lab, folder, lab->scene ? &headless.gl : NULL, &result.message)) {
        result = attempt_lab(&setup, picture);
        lab_setup_close(&setup);
    }
    if (lab->scene)
        headless_close(&headless);
    return result;
}

static Finished run_child(const Options *options, const char *folder, const Lab *lab,
                          const char *picture)
{
    char *program = os_own_path(), *device = format_text("--device=%d", options->device);
    const char *arguments[12] = {program ? program : "onedraw",
                                 "lab",
                                 "check",
                                 lab->folder,
                                 "--in-process",
                                 "--json",
                                 "--dir",
                                 folder};
    size_t count = 8;
    if (options->device != BEST_DEVICE)
        arguments[count++] = device;
    if (picture) {
        arguments[count++] = "-o";
        arguments[count++] = picture;
    }
    const Finished child = os_run(arguments, options->time_limit);
    free(device);
    free(program);
    return child;
}

// Each check chooses the same device, so the user hears of it once.
static void repeat_note_on_device(const char *errors)
{
    static bool is_told;
    const char *note = strstr(errors, "onedraw: using ");
    if (note && !is_told)
        fprintf(stderr, "%.*s\n", (int)strcspn(note, "\r\n"), note);
    is_told |= note != NULL;
}

static Result check_apart(const Options *options, const char *folder, const Lab *lab,
                          const char *picture)
{
    const Finished child = run_child(options, folder, lab, picture);
    repeat_note_on_device(child.errors);
    json_t *output = json_loads(child.output, 0, NULL);
    const json_t *entry = json_array_get(json_object_get(output, "labs"), 0);
    Result result = {.outcome = LAB_FAILED};
    if (child.timed_out) {
        error_set(&result.message, "the check was stopped after %g s (--time-limit)",
                  options->time_limit);
        error_set(&result.mistake, "a loop that never ends, or a count that is far too large");
    } else if (child.signal) {
        error_set(&result.message, "the check crashed, with signal %d", child.signal);
        error_set(&result.mistake, "an index far out of bounds, which took the driver down");
    } else if (!entry) {
        error_set(&result.message, "the check gave no result: %.*s",
                  (int)strcspn(child.errors, "\n"), child.errors);
    } else {
        result = result_of_json(entry);
    }
    json_decref(output);
    free(child.output);
    free(child.errors);
    return result;
}

Result result_of_lab(const Options *options, const char *folder, const Lab *lab,
                     const char *picture)
{
    if (!lab_is_started(folder, lab))
        return (Result){.outcome = LAB_NOT_STARTED};
    return (options->in_process ? check_here : check_apart)(options, folder, lab, picture);
}

static char *shell_word(const char *text)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    return text[strspn(text, PLAIN)] ? os_quote(text) : format_text("%s", text);
}

char *lab_command(const char *action, const Lab *lab, const char *folder)
{
    const bool is_default = strcmp(folder, "labs") == 0;
    char *word = shell_word(folder);
    char *command = format_text("onedraw lab %s %s%s%s", action, lab_name(lab),
                                is_default ? "" : " --dir ", is_default ? "" : word);
    free(word);
    return command;
}
