// A large mesh's hierarchy, cut into pages that are each coded alone. So a page can be read when a
// view first needs it, from memory or from the cache's file.
#pragma once

#include "base/os.h"
#include "lib/layout/virtual/hierarchy.h"

#define NO_PAGE NO_GROUP

enum {
    MAX_PAGE_CLUSTERS = MAX_GROUP_CLUSTERS,
    MAX_PAGE_CORNERS = 3 * MAX_CLUSTER_TRIANGLES * MAX_PAGE_CLUSTERS,
};

typedef struct {
    uint32_t source; // the earlier page whose simplification made it; NO_PAGE at full detail
    uint32_t triangle_count;
} PageCluster;

// One group: clusters that were simplified together, or some of the roots.
typedef struct {
    Deviation parent; // of each of its clusters; the error is FLT_MAX for roots
    Box box;          // of its triangles
    uint32_t level;   // how many times its coarsest cluster has been simplified
    uint32_t first_cluster, cluster_count, vertex_count, triangle_count;
    uint32_t bytes; // these three are of its code
    uint32_t checksum;
    uint64_t offset;
} Page;

// The arrays are stb_ds arrays.
typedef struct {
    Page *pages; // the finest first, and neighbours near each other
    PageCluster *clusters;
    uint32_t attributes; // the PAGED_ bits below that some vertex has

    uint8_t *code; // of all pages; NULL if that is in `file`
    File *file;
    uint64_t file_offset;
} PagedMesh;

// Set for what is not zero, or for a colour that is not white.
enum { PAGED_NORMALS = 1, PAGED_UV0 = 2, PAGED_UV1 = 4, PAGED_COLORS = 8, PAGED_TANGENTS = 16 };

// Room for any page, to use again and again. It is too large for the stack.
typedef struct {
    Vertex vertices[MAX_PAGE_CORNERS];  // in the order of their first use
    uint32_t indices[MAX_PAGE_CORNERS]; // cluster after cluster
} PageContent;

// Positions, UVs and colours are kept exactly. Normals and tangents are rounded to ten bits an
// axis, as the GPU holds them.
PagedMesh *paged_mesh_build(const Hierarchy *hierarchy);
void paged_mesh_free(PagedMesh *mesh); // takes NULL too

// May run on any thread. False if the file has been damaged since it was opened.
bool page_read(const PagedMesh *mesh, uint32_t page, PageContent *content);

// For a mesh that comes from a file: whether its lists fit together and fill `code_bytes`, and
// every page's code has its checksum.
bool paged_mesh_is_sound(const PagedMesh *mesh, uint64_t code_bytes);

uint32_t page_checksum(const uint8_t *code, size_t bytes);

// Of the clusters that are drawn where `error` is just acceptable.
uint64_t paged_cut_triangles(const PagedMesh *mesh, float error);

static inline float page_cluster_error(const PagedMesh *mesh, const PageCluster *cluster)
{
    return cluster->source == NO_PAGE ? 0 : mesh->pages[cluster->source].parent.error;
}

static inline bool page_cluster_is_in_cut(const PagedMesh *mesh, const Page *page,
                                          const PageCluster *cluster, float error)
{
    return page_cluster_error(mesh, cluster) <= error && error < page->parent.error;
}
