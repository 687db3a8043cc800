// A page as the GPU reads it; glsl/virtual/pages.glsl has the format.
#pragma once

#include "lib/layout/records.h"
#include "lib/layout/virtual/pages.h"

// Pages are placed and measured in units of a cluster's record.
enum { PAGE_UNIT_BYTES = sizeof(GpuCluster), PAGE_UNIT_WORDS = PAGE_UNIT_BYTES / 4 };

// A mesh's pages in one winding. Page p has the node first_node + p.
typedef struct {
    const PagedMesh *mesh;
    uint32_t first_node;
    bool mirrored;
} WoundPages;

// A whole number of units, as an stb_ds array, for unit 0 of the buffer. NULL if the page cannot be
// read.
uint32_t *pack_page(const WoundPages *pages, uint32_t index, PageContent *scratch);

// Makes a packed page right for another place.
void move_page(uint32_t *words, uint32_t cluster_count, uint32_t first_unit);

// Without reading it. For a smooth surface it is a little too much.
uint32_t estimate_page_units(const PagedMesh *mesh, uint32_t index);
