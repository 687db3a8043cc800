// Keeps the pages that frames ask for on the GPU. Another thread reads and packs them, a batch at a
// time, and one dispatch puts a batch in its places.
#pragma once

#include <stdatomic.h>

#include "base/os.h"
#include "lib/gpu/buffers.h"
#include "lib/layout/virtual/residency.h"

#define UNREADABLE_PAGE "a file of the cache changed while it was read"

typedef struct {
    WoundPages pages;
    uint32_t node;
    uint32_t *words; // from pack_page
} PageRequest;

typedef struct {
    Residency residency;
    Buffer *pages, *nodes, *arrivals;

    PageRequest *batch; // an stb_ds array: being read, or waiting for room
    Thread *reader;     // NULL unless it is being read
    atomic_bool is_read;

    bool has_new_meshes;
    bool is_starved;  // a wanted page has found no room
    bool is_too_full; // to take all pages, although their estimates fitted
    bool cannot_read; // a page, so no more are asked for
    uint64_t arrivals_so_far;
} Streamer;

// `nodes` is the tree's buffer, in which each resident page's node gets its place.
void streamer_create(Streamer *streamer, Gpu *gpu, Buffer *nodes);
void streamer_destroy(Streamer *streamer);

// The next update reads a new mesh's coarsest pages itself, so that it can be drawn at once.
void streamer_add(Streamer *streamer, WoundPages pages);

// Before a mesh is freed. It takes NULL too.
void streamer_remove(Streamer *streamer, const PagedMesh *mesh);

// Evicts every page, and gives up their memory.
void streamer_clear(Streamer *streamer, Gpu *gpu);

typedef enum {
    WAIT_FOR_NOTHING,
    WAIT_FOR_MISSING, // pages, as far as there is room
    WAIT_FOR_ALL      // and for all others, if they fit
} StreamWait;

// Before a frame: installs what has been read, and starts to read more.
void streamer_update(Streamer *streamer, Gpu *gpu, StreamWait wait);

// Whether pages that nothing has asked for are still being read, because all fit.
bool streamer_is_filling(const Streamer *streamer);
