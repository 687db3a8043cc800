// An answer sheet: lines of `name = number`, and comments that start with '#'.
#pragma once

#include "base/error.h"

// A student's text file, less any byte-order mark. The caller frees it. NULL after a failure.
char *text_read(const char *folder, const char *name, Error *error);

// Fails unless the sheet gives `name` once, as a number: decimal, or hexadecimal after 0x.
bool sheet_number(const char *sheet, const char *name, double *number, Error *error);

// The same for a time or a size, which is more than zero.
bool sheet_measure(const char *sheet, const char *name, double *number, Error *error);
