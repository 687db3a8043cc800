// The shaders and assets inside the binary. tools/embed writes the table.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // as in the checkout, "glsl/core/frustum.glsl"
    const char *data; // followed by a zero byte
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[]; // ends with a NULL path

// NULL if there is no such file.
const EmbeddedFile *embedded_find(const char *path);
