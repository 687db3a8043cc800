// What the commands' JSON output shares.
#pragma once

#include <jansson.h>

#include "lib/reports.h"

// Any bytes, as a JSON string: a file's name need not be UTF-8.
json_t *json_text(const char *text);

// The counts of one frame.
json_t *json_of_report(const FrameReport *report);

// All three release it.
void json_print_to(json_t *json, FILE *file);
void json_print(json_t *json); // to standard output

// With enough digits for a file's coordinates.
void json_print_precisely(json_t *json);

bool json_was_printed(void); // to standard output
