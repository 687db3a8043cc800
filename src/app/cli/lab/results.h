// Getting the result of a check, and showing it.
#pragma once

#include "app/cli/json.h"
#include "app/cli/options.h"
#include "app/lab/attempt.h"

extern const char *const OUTCOME_NAMES[OUTCOME_COUNT];

// In a child process, where a shader that never ends or crashes the driver fails only this check.
// `picture` is where a difference picture may go, or NULL.
Result result_of_lab(const Options *options, const char *folder, const Lab *lab,
                     const char *picture);

json_t *json_of_result(const Lab *lab, const Result *result, const char *picture);

// `onedraw lab ACTION NAME`, with --dir if it is needed, as a shell takes it. The caller frees it.
char *lab_command(const char *action, const Lab *lab, const char *folder);
