// Uploads that never wait for the GPU. The CPU writes into mapped staging memory, and the GPU
// copies from there at the next flush. Memory that the GPU may still read is left alone: if none is
// free, more is made.
#pragma once

#include "lib/gpu/buffers.h"

typedef struct StagingBlock StagingBlock;
typedef struct PendingCopy PendingCopy;

typedef struct {
    StagingBlock *blocks; // stb_ds arrays
    PendingCopy *copies;
    uint32_t current; // the block being filled, from 1
} Uploads;

// Room for that many bytes, to write and not to read, or NULL after a fault. It makes no
// upload yet, so a caller that finds an error can just stop.
void *uploads_reserve(Uploads *uploads, Gpu *gpu, size_t bytes);

// Sends the next bytes of that room to a buffer. It allocates nothing, up to UPLOADS_A_RESERVE
// times.
enum { UPLOADS_A_RESERVE = 8 };
void uploads_commit(Uploads *uploads, Buffer *to, size_t offset, size_t bytes);

// Queues the copies. Their buffers must be large enough by now.
void uploads_flush(Uploads *uploads, Gpu *gpu);
void uploads_destroy(Uploads *uploads, Gpu *gpu);
