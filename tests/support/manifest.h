// The public models and their expected values. They are no part of the project: the folder is
// $ONEDRAW_SHARED, or else ../shared.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/maths.h"

typedef struct {
    char *path;
    bool rejected;   // a reader must refuse it
    bool draco;      // the decoder may drop degenerate triangles
    int64_t objects; // -1 where the manifest does not say
    int64_t skipped; // points and lines; -1 likewise
    uint64_t triangles;
    Box bounds; // in the rest pose; empty where the manifest does not say
} ManifestRow;

// An stb_ds array. Skips the test if there is no such folder.
ManifestRow *manifest_read(void);
void manifest_free(ManifestRow *rows);
