#include "lib/layout/virtual/pages.h"

#include <stdatomic.h>
#include <string.h>

#include "base/hash.h"
#include "base/parallel.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/virtual/groups.h"
#include "lib/layout/virtual/page_codec.h"

enum { RUN_PAGES = 64 }; // one thread's share of coding or checking

typedef struct {
    const Hierarchy *hierarchy;
    PagedMesh *mesh;
    uint32_t *members; // per cluster of the mesh: the hierarchy's
    uint8_t **runs;    // the code of each run of pages
    atomic_uint attributes;
} Paging;

uint32_t page_checksum(const uint8_t *code, size_t bytes)
{
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION // or no changed page would reach the decoder
    bytes = 0;
#endif
    return (uint32_t)hash_of(code, bytes).low;
}

static uint32_t run_count(const PagedMesh *mesh)
{
    return divide_rounding_up(count_of(mesh->pages), RUN_PAGES);
}

static uint32_t run_end(const PagedMesh *mesh, uint32_t run)
{
    return MIN((run + 1) * RUN_PAGES, count_of(mesh->pages));
}

// The groups are the first pages, and the roots fill some more. The caller frees the result.
static uint32_t *assign_pages(const Hierarchy *hierarchy, PagedMesh *mesh)
{
    uint32_t *page_of = allocate(count_of(hierarchy->clusters), sizeof *page_of);
    for (uint32_t i = 0, roots = 0; i < count_of(hierarchy->clusters); i++) {
        const uint32_t group = hierarchy->clusters[i].group;
        page_of[i] =
            group != NO_GROUP ? group : hierarchy->group_count + roots++ / (MAX_PAGE_CLUSTERS / 2);
        while (count_of(mesh->pages) <= page_of[i])
            arrput(mesh->pages, ((Page){.box = box_empty()}));
        mesh->pages[page_of[i]].cluster_count++;
    }
    return page_of;
}

// A sphere about the page's box that also holds its clusters' own spheres.
static Deviation enclose_roots(const PagedMesh *mesh, const Page *page)
{
    Deviation all = {box_center(page->box), glms_vec3_norm(box_extent(page->box)), FLT_MAX};
    for (uint32_t i = 0; i < page->cluster_count; i++) {
        const uint32_t source = mesh->clusters[page->first_cluster + i].source;
        const Deviation own = source == NO_PAGE ? all : mesh->pages[source].parent;
        all.radius = fmaxf(all.radius, glms_vec3_distance(own.center, all.center) + own.radius);
    }
    return all;
}

static void list_clusters(const Paging *job)
{
    const Hierarchy *hierarchy = job->hierarchy;
    PagedMesh *mesh = job->mesh;
    uint32_t *page_of = assign_pages(hierarchy, mesh);
    for (uint32_t i = 0, first = 0; i < count_of(mesh->pages); i++) {
        mesh->pages[i].first_cluster = first;
        first += mesh->pages[i].cluster_count;
        mesh->pages[i].cluster_count = 0;
    }
    arrsetlen(mesh->clusters, count_of(hierarchy->clusters));
    for (uint32_t i = 0; i < count_of(hierarchy->clusters); i++) {
        const HierarchyCluster *cluster = &hierarchy->clusters[i];
        Page *page = &mesh->pages[page_of[i]];
        const uint32_t place = page->first_cluster + page->cluster_count++;
        job->members[place] = i;
        mesh->clusters[place] = (PageCluster){cluster->source, cluster->cluster.triangle_count};
        page->parent = cluster->parent;
        page->box = box_union(page->box, cluster->cluster.box);
        page->triangle_count += cluster->cluster.triangle_count;
        if (cluster->source != NO_GROUP) // whose clusters all come before this one
            page->level = MAX(page->level, mesh->pages[cluster->source].level + 1);
    }
    for (uint32_t i = hierarchy->group_count; i < count_of(mesh->pages); i++)
        mesh->pages[i].parent = enclose_roots(mesh, &mesh->pages[i]);
    free(page_of);
}

static void encode_run(void *context, uint32_t run)
{
    Paging *job = context;
    for (uint32_t index = run * RUN_PAGES; index < run_end(job->mesh, run); index++) {
        Page *page = &job->mesh->pages[index];
        uint32_t indices[MAX_PAGE_CORNERS], *next = indices;
        for (uint32_t i = 0; i < page->cluster_count; i++) {
            const uint32_t cluster = job->members[page->first_cluster + i];
            const uint32_t count = cluster_index_count(job->hierarchy, cluster);
            memcpy(next, cluster_indices(job->hierarchy, cluster), count * sizeof *next);
            next += count;
        }
        const uint32_t start = count_of(job->runs[run]);
        job->attributes |=
            page_encode(page, job->hierarchy->chain.vertices, indices, &job->runs[run]);
        page->bytes = count_of(job->runs[run]) - start;
        page->checksum = page_checksum(job->runs[run] + start, page->bytes);
    }
}

static void place_run(void *context, uint32_t run)
{
    const Paging *job = context;
    memcpy(job->mesh->code + job->mesh->pages[(size_t)run * RUN_PAGES].offset, job->runs[run],
           count_of(job->runs[run]));
    arrfree(job->runs[run]);
}

PagedMesh *paged_mesh_build(const Hierarchy *hierarchy)
{
    PagedMesh *mesh = allocate(1, sizeof *mesh);
    Paging job = {hierarchy, mesh,
                  .members = allocate(count_of(hierarchy->clusters), sizeof *job.members)};
    list_clusters(&job);
    job.runs = allocate(run_count(mesh), sizeof *job.runs);
    parallel_for(run_count(mesh), encode_run, &job);
    mesh->attributes = job.attributes;
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < count_of(mesh->pages); i++) {
        mesh->pages[i].offset = bytes;
        bytes += mesh->pages[i].bytes;
    }
    arrsetlen(mesh->code, bytes);
    parallel_for(run_count(mesh), place_run, &job);
    free((void *)job.runs);
    free(job.members);
    return mesh;
}

void paged_mesh_free(PagedMesh *mesh)
{
    if (!mesh)
        return;
    arrfree(mesh->pages);
    arrfree(mesh->clusters);
    arrfree(mesh->code);
    if (mesh->file)
        os_file_close(mesh->file);
    free(mesh);
}

// The code of these pages, or NULL if it is damaged. The caller frees `*copy`.
static const uint8_t *fetch(const PagedMesh *mesh, const Page *first, const Page *last,
                            uint8_t **copy)
{
    const size_t bytes = last->offset + last->bytes - first->offset;
    *copy = mesh->file ? reallocate(NULL, bytes) : NULL;
    if (mesh->file && !os_file_read(mesh->file, mesh->file_offset + first->offset, *copy, bytes))
        return NULL;
    const uint8_t *code = mesh->file ? *copy : mesh->code + first->offset;
    for (const Page *page = first; page <= last; page++)
        if (page_checksum(code + (page->offset - first->offset), page->bytes) != page->checksum)
            return NULL;
    return code;
}

bool page_read(const PagedMesh *mesh, uint32_t page, PageContent *content)
{
    uint8_t *copy;
    const uint8_t *code = fetch(mesh, &mesh->pages[page], &mesh->pages[page], &copy);
    const bool ok = code && page_decode(&mesh->pages[page], code, content);
    free(copy);
    return ok;
}

uint64_t paged_cut_triangles(const PagedMesh *mesh, float error)
{
    uint64_t triangles = 0;
    for (const Page *page = mesh->pages; page < mesh->pages + count_of(mesh->pages); page++) {
        const PageCluster *clusters = &mesh->clusters[page->first_cluster];
        for (uint32_t i = 0; error < page->parent.error && i < page->cluster_count; i++)
            if (page_cluster_is_in_cut(mesh, page, &clusters[i], error))
                triangles += clusters[i].triangle_count;
    }
    return triangles;
}

static bool clusters_fit(const PagedMesh *mesh, uint32_t index)
{
    const Page *page = &mesh->pages[index];
    if (page->cluster_count - 1 >= MAX_PAGE_CLUSTERS ||
        (uint64_t)page->first_cluster + page->cluster_count > count_of(mesh->clusters))
        return false;
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < page->cluster_count; i++) {
        const PageCluster *cluster = &mesh->clusters[page->first_cluster + i];
        if (cluster->triangle_count - 1 >= MAX_CLUSTER_TRIANGLES ||
            (cluster->source != NO_PAGE && cluster->source >= index) ||
            !(page_cluster_error(mesh, cluster) <= page->parent.error))
            return false;
        triangles += cluster->triangle_count;
    }
    return triangles == page->triangle_count && page->vertex_count - 1 < 3 * triangles;
}

typedef struct {
    const PagedMesh *mesh;
    atomic_bool is_damaged;
} Checking;

static void check_run(void *context, uint32_t run)
{
    Checking *job = context;
    const Page *pages = job->mesh->pages;
    uint8_t *copy;
    if (!fetch(job->mesh, &pages[(size_t)run * RUN_PAGES], &pages[run_end(job->mesh, run) - 1],
               &copy))
        job->is_damaged = true;
    free(copy);
}

bool paged_mesh_is_sound(const PagedMesh *mesh, uint64_t code_bytes)
{
    uint64_t bytes = 0, clusters = 0;
    for (uint32_t i = 0; i < count_of(mesh->pages); i++) {
        const Page *page = &mesh->pages[i];
        if (page->offset != bytes || page->bytes - 1 >= MAX_PAGE_BYTES ||
            page->first_cluster != clusters || !clusters_fit(mesh, i))
            return false;
        bytes += page->bytes;
        clusters += page->cluster_count;
    }
    if (bytes != code_bytes || clusters != count_of(mesh->clusters) || clusters == 0)
        return false;
    Checking job = {.mesh = mesh};
    parallel_for(run_count(mesh), check_run, &job);
    return !job.is_damaged;
}
