// Memory that the GPU copies into and the CPU reads, so that looking at a buffer stalls nothing.
#pragma once

#include "lib/gpu/buffers.h"

// It starts as zeros.
typedef struct {
    GLuint buffer;
    const void *data; // NULL if memory ran out, which the context reports
    size_t capacity;
    GLsync fence; // while it is on its way
} Download;

void download_free(Download *download);

// It may lose what it held.
void download_reserve(Download *download, size_t bytes);

// Has the GPU copy the start of a buffer. It is there once a later fence has passed.
void download_copy(Download *download, Gpu *gpu, Buffer *from, size_t bytes);

// The same, with a fence of its own.
void download_start(Download *download, Gpu *gpu, Buffer *from, size_t bytes);

// The data, once, if it has arrived since download_start. It never waits.
const void *download_take(Download *download);
