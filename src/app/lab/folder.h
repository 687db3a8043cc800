// A student's folder: a version mark, and a folder per lab. docs/labs/README.md describes it, and
// every later release must open it.
#pragma once

#include <stdio.h>

#include "app/lab/lab.h"

// Refuses a folder that a later release wrote. One with no mark is of the first format.
bool folder_check_format(const char *folder, Error *error);

// Whether it has the mark, or a lab.
bool folder_holds_labs(const char *folder);

// The lab's own folder in it. The caller frees it.
char *folder_of_lab(const char *folder, const Lab *lab);

bool lab_is_started(const char *folder, const Lab *lab);

// The paths of the files that a check reads, as an stb_ds array. The caller frees it and them.
char **lab_file_paths(const char *folder, const Lab *lab);

// Refuses an output that is one of those files, of any lab. `output` may be NULL.
bool folder_check_output(const char *folder, const char *output, Error *error);

// A number that changes when one of the lab's files does.
uint64_t lab_stamp(const char *folder, const Lab *lab);

// These print a line per file. Starting writes the starters and the handout, where they are
// missing. Resetting first copies each changed file to a backup with a new name.
bool lab_start(const char *folder, const Lab *lab, FILE *log, Error *error);
bool lab_reset(const char *folder, const Lab *lab, FILE *log, Error *error);
