// Finds the work in what students hand in, however they packed it.
#pragma once

#include "app/lab/lab.h"

typedef struct {
    char *name, *path;
    char **folders; // those below `path` that hold labs, as an stb_ds array
    Error note;     // what the instructor should look into; may be empty
} Submission;

// Each of several folders is one student's. A single folder may also be a class, with a folder for
// each student. Returns an stb_ds array.
Submission *submissions_find(const char *const *paths, int count);
void submissions_free(Submission *submissions);

typedef enum { WORK_FOUND, WORK_MISSING, WORK_AMBIGUOUS, WORK_OUTSIDE } WorkSearch;

// Sets `folder` if the lab's work is found. Explains the last two results in `why`.
WorkSearch submission_find_lab(const Submission *submission, const Lab *lab, const char **folder,
                               Error *why);
