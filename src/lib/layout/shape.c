#include "lib/layout/shape.h"

#include <string.h>

#include "base/parallel.h"
#include "base/progress.h"
#include "lib/layout/cluster/renumber.h"

typedef struct {
    Shape *shape;
    uint32_t starts[MAX_LOD_LEVELS + 1]; // of each level's run of the clustered indices
    Cluster *clusters[MAX_LOD_LEVELS];
} LevelClustering;

static void cluster_level(void *context, uint32_t level)
{
    LevelClustering *job = context;
    Shape *shape = job->shape;
    const uint32_t start = job->starts[level], count = job->starts[level + 1] - start;
    if (count == 0)
        return;
    uint32_t *indices = &shape->clustered_indices[start];
    memcpy(indices, level_indices(&shape->chain, level), count * sizeof *indices);
    job->clusters[level] = clusters_build(indices, count, shape->chain.vertices);
    for (uint32_t i = 0; i < count_of(job->clusters[level]); i++)
        job->clusters[level][i].first_triangle += start / 3;
}

void shape_cluster_levels(Shape *shape)
{
    const LodChain *chain = &shape->chain;
    LevelClustering job = {shape, {count_of(shape->clustered_indices)}, {0}};
    for (uint32_t level = 0; level < chain->level_count; level++) {
        const uint32_t count = chain->levels[level].index_count;
        const bool in_hierarchy =
            shape->paged && (count / 3 >= HIERARCHY_TRIANGLES || level < shape->first_whole_level);
        job.starts[level + 1] = job.starts[level] + (in_hierarchy ? 0 : count);
    }
    arrsetlen(shape->clustered_indices, job.starts[chain->level_count]);
    parallel_for(chain->level_count, cluster_level, &job);
    for (uint32_t level = 0; level < chain->level_count; level++) {
        shape->cluster_counts[level] = count_of(job.clusters[level]);
        for (uint32_t i = 0; i < count_of(job.clusters[level]); i++)
            arrput(shape->clusters, job.clusters[level][i]);
        arrfree(job.clusters[level]);
    }
}

// A copy with only the vertices that its whole levels use.
static LodChain without_unused(const LodChain *whole)
{
    LodChain chain = {.level_count = whole->level_count};
    memcpy(chain.levels, whole->levels, sizeof chain.levels);
    arrsetlen(chain.indices, count_of(whole->indices));
    uint32_t *used = renumber(whole->indices, count_of(chain.indices), chain.indices);
    for (uint32_t i = 0; i < count_of(used); i++)
        arrput(chain.vertices, whole->vertices[used[i]]);
    arrfree(used);
    return chain;
}

static void adopt_hierarchy(Shape *shape, Hierarchy hierarchy, bool paged)
{
    const LodChain *chain = &hierarchy.chain;
    if (paged) {
        shape->first_whole_level = hierarchy.first_whole_level;
        shape->chain = without_unused(chain);
        shape->paged = paged_mesh_build(&hierarchy);
    } else {
        shape->chain = *chain;
        hierarchy.chain = (LodChain){0};
    }
    hierarchy_free(&hierarchy);
}

Shape shape_build(const Mesh *mesh, const LodSetting *setting, bool with_clusters)
{
    Shape shape = {.bounds = bounds_of_mesh(mesh)};
    const bool cuts = with_clusters && !mesh_deforms(mesh); // a hierarchy follows no skin
    const uint32_t triangles = mesh_triangle_count(mesh);
    if (setting && triangles >= (cuts ? HIERARCHY_TRIANGLES : TOO_LARGE_AS_A_WHOLE)) {
        adopt_hierarchy(&shape, hierarchy_build(mesh, setting, !cuts), cuts);
    } else {
        shape.chain = lod_chain_build(mesh, setting);
        progress_advance(triangles);
    }
    if (with_clusters)
        shape_cluster_levels(&shape);
    return shape;
}

void shape_free(Shape *shape)
{
    lod_chain_free(&shape->chain);
    paged_mesh_free(shape->paged);
    shape->paged = NULL;
    arrfree(shape->clustered_indices);
    arrfree(shape->clusters);
}
