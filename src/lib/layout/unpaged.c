// shape_unpaged: the pages' vertices follow the chain's own, page after page.
#include <stdatomic.h>
#include <string.h>

#include "base/parallel.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/shape.h"

enum { RUN_PAGES = 64 };

// Where a run of pages starts in the whole shape.
typedef struct {
    uint32_t vertex;
    uint32_t indices[MAX_LOD_LEVELS];
} Place;

typedef struct {
    const Shape *shape;
    Shape *whole;
    Place *places;
    atomic_bool has_failed;
} Unpaging;

// Moves `place` past the page. With `content`, it also writes the page there.
static void pass_page(const Unpaging *job, const Page *page, const PageContent *content,
                      Place *place)
{
    const PagedMesh *paged = job->shape->paged;
    const LodChain *chain = &job->whole->chain;
    if (content)
        memcpy(chain->vertices + place->vertex, content->vertices,
               page->vertex_count * sizeof(Vertex));
    for (uint32_t i = 0, first = 0; i < page->cluster_count; i++) {
        const PageCluster *cluster = &paged->clusters[page->first_cluster + i];
        const uint32_t count = 3 * cluster->triangle_count;
        for (uint32_t level = 0; level < job->shape->first_whole_level; level++) {
            if (!page_cluster_is_in_cut(paged, page, cluster, chain->levels[level].error))
                continue;
            for (uint32_t j = 0; content && j < count; j++)
                level_indices(chain, level)[place->indices[level] + j] =
                    place->vertex + content->indices[first + j];
            place->indices[level] += count;
        }
        first += count;
    }
    place->vertex += page->vertex_count;
}

static void write_run(void *context, uint32_t run)
{
    Unpaging *job = context;
    const PagedMesh *paged = job->shape->paged;
    PageContent *content = reallocate(NULL, sizeof *content);
    for (uint32_t i = run * RUN_PAGES; i < MIN((run + 1) * RUN_PAGES, count_of(paged->pages));
         i++) {
        if (page_read(paged, i, content))
            pass_page(job, &paged->pages[i], content, &job->places[run]);
        else
            job->has_failed = true;
    }
    free(content);
}

static void copy_levels(const LodChain *from, uint32_t first_whole, LodChain *to)
{
    uint32_t index_count = 0;
    to->level_count = from->level_count;
    for (uint32_t level = 0; level < from->level_count; level++) {
        to->levels[level] = from->levels[level];
        to->levels[level].first_index = index_count;
        index_count += from->levels[level].index_count;
    }
    arrsetlen(to->indices, index_count);
    for (uint32_t level = first_whole; level < from->level_count; level++)
        for (uint32_t i = 0; i < from->levels[level].index_count; i++)
            level_indices(to, level)[i] = level_indices(from, level)[i];
}

bool shape_unpaged(const Shape *shape, Shape *whole)
{
    const PagedMesh *paged = shape->paged;
    const uint32_t run_count = divide_rounding_up(count_of(paged->pages), RUN_PAGES);
    *whole = (Shape){.bounds = shape->bounds};
    copy_levels(&shape->chain, shape->first_whole_level, &whole->chain);
    Unpaging job = {shape, whole, .places = allocate(run_count, sizeof(Place))};
    Place end = {.vertex = count_of(shape->chain.vertices)};
    for (uint32_t i = 0; i < count_of(paged->pages); i++) {
        if (i % RUN_PAGES == 0)
            job.places[i / RUN_PAGES] = end;
        pass_page(&job, &paged->pages[i], NULL, &end);
    }
    arrsetlen(whole->chain.vertices, end.vertex);
    parallel_copy(whole->chain.vertices, shape->chain.vertices, bytes_of(shape->chain.vertices));
    parallel_for(run_count, write_run, &job);
    free(job.places);
    if (job.has_failed)
        shape_free(whole);
    return !job.has_failed;
}
