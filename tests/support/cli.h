// Runs the onedraw binary, which `make test` names in $ONEDRAW, as a user would.
#pragma once

#include "support/test.h"

#include <jansson.h>

#include "base/os.h"

const char *onedraw_path(void);

// The result, and the JSON, last until the next run.
#define onedraw(...) run_onedraw((const char *[]){__VA_ARGS__, NULL})
const Finished *run_onedraw(const char *const *arguments);

// Fails unless the run ended with this status.
void assert_status(const Finished *run, int status);

// Fails unless the run ended with this status and one line of ours that holds `part`.
void assert_refused(const Finished *run, int status, const char *part);

// Of a run that succeeded.
json_t *output_json(const Finished *run);

// Fails unless the key holds an integer.
json_int_t number_in(const json_t *json, const char *key);
