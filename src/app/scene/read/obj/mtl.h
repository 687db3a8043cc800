// Wavefront's material libraries ("MTL material format", Alias|Wavefront, 1995).
#pragma once

#include "app/scene/read/text.h"

typedef struct {
    const char *library; // its path
    Text text;           // from the line after "newmtl"
} MtlDefinition;

// It starts as zero. A material is only parsed, and its images found, when a face uses it.
typedef struct {
    struct {
        char *key; // a path
        Bytes value;
    } * files;
    struct {
        char *key; // a material's name
        MtlDefinition value;
    } * definitions;
    bool incomplete; // a library could not be read
} MtlLibraries;

// Loads those that the rest of a "mtllib" line names. One that cannot be read gets a warning.
void mtl_load(MtlLibraries *libraries, Word names, Reading *reading);

// Adds a material to the scene and returns its index, or NONE if no library has it.
uint32_t mtl_use(MtlLibraries *libraries, const char *name, Reading *reading);

void mtl_free(MtlLibraries *libraries);
