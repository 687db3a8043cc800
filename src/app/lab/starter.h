// A solution is the renderer's own file, and a starter is that file with the answer cut out.
#pragma once

#include "app/lab/lab.h"

const char *solution_text(const LabFile *file);

// The caller frees these.
char *starter_text(const LabFile *file);
char *solution_with_body(const LabFile *file, const char *body);
