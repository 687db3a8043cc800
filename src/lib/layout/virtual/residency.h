// Which pages have a place on the GPU, which are to be read next, and which make way for them.
// A page is known by its node in the tree.
//
// A page's parents are the pages that hold what it was simplified to. It is resident only while all
// of those are, so whatever is resident has a cut without holes or cracks.
#pragma once

#include "lib/layout/pool.h"
#include "lib/layout/virtual/pack_page.h"

typedef struct {
    WoundPages pages;        // with no mesh if this entry is free
    uint32_t *parent_starts; // per page, and the end: where its parents are in the next
    uint32_t *parents;
    uint64_t estimated_units;
} ResidentMesh;

typedef struct {
    uint32_t mesh;      // from 1; 0 if the node is not a page's
    Run place;          // in units; empty unless it is resident
    uint32_t wanted_at; // the last report in which it, or a page below it, was wanted
} PageState;

// The arrays are stb_ds arrays.
typedef struct {
    ResidentMesh *meshes;
    PageState *states; // by node
    Pool pool;
    uint32_t capacity; // of the pool
    uint32_t page_count, resident_count;
    uint64_t resident_units, estimated_units; // the second is of all pages

    uint32_t now;          // the number of the latest report
    uint32_t keeps_from;   // what was wanted in this report or a later one is not evicted
    uint32_t *missing;     // wanted now and not resident, the coarsest first
    uint64_t *evictable;   // when each was wanted, above its node; the next to go is last
    uint32_t next_to_fill; // no node from here on needs filling
} Residency;

// Its roots and coarsest pages, up to `first_units`, become missing.
void residency_add(Residency *residency, WoundPages pages, uint32_t first_units);
void residency_remove(Residency *residency, const PagedMesh *paged); // in every winding
void residency_free(Residency *residency);

// Leaves nothing resident, and the roots missing.
void residency_clear(Residency *residency);

// Takes a frame's report: a bit for each node.
void residency_want(Residency *residency, const uint32_t *bits, uint32_t word_count);

// Pages worth reading, parents first, as an stb_ds array: the missing ones, and if `fills`, any
// others that are not resident.
uint32_t *residency_next(Residency *residency, bool fills, uint32_t most_units);

typedef enum {
    PAGE_PLACED,
    PAGE_NOT_NEEDED, // any more
    PAGE_HAS_NO_ROOM // beside the pages that are kept
} PagePlacement;

// Appends the pages that had to go to `evicted`, an stb_ds array. A root always gets a place.
PagePlacement residency_place(Residency *residency, uint32_t node, uint32_t units,
                              uint32_t **evicted);

static inline bool residency_could_hold_all(const Residency *residency)
{
    return residency->estimated_units <= residency->capacity;
}

static inline const WoundPages *pages_of_node(const Residency *residency, uint32_t node)
{
    return &residency->meshes[residency->states[node].mesh - 1].pages;
}

static inline const Page *page_of_node(const Residency *residency, uint32_t node)
{
    const WoundPages *pages = pages_of_node(residency, node);
    return &pages->mesh->pages[node - pages->first_node];
}
