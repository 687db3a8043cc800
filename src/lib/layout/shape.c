#include "lib/layout/shape.h"

#include <string.h>

#include "base/parallel.h"

// Simplified whole, a mesh takes one core about 6 s per million triangles. From this size on, its
// chain is cut from a hierarchy, even if nothing will draw the clusters.
enum { TOO_LARGE_AS_A_WHOLE = 250000 };

typedef struct {
    const Scene *scene;
    ShapeOptions options;
    Shape *shapes;
    const Mesh **order;
} Job;

static int compare_sizes(const void *left, const void *right)
{
    const Mesh *a = *(const Mesh *const *)left, *b = *(const Mesh *const *)right;
    return (arrlen(a->indices) < arrlen(b->indices)) - (arrlen(a->indices) > arrlen(b->indices));
}

typedef struct {
    Shape *shape;
    uint32_t starts[MAX_LOD_LEVELS + 1]; // of each level's run of the clustered indices
} LevelClustering;

static void cluster_level(void *context, uint32_t level)
{
    const LevelClustering *job = context;
    Shape *shape = job->shape;
    const uint32_t start = job->starts[level], count = job->starts[level + 1] - start;
    if (count == 0)
        return;
    uint32_t *indices = &shape->clustered_indices[start];
    memcpy(indices, shape->chain.levels[level].indices, count * sizeof *indices);
    shape->clusters[level] = clusters_build(indices, count, shape->chain.vertices);
    for (uint32_t i = 0; i < count_of(shape->clusters[level]); i++)
        shape->clusters[level][i].first_triangle += start / 3;
}

static void cluster_levels(Shape *shape)
{
    const LodLevel *levels = shape->chain.levels;
    LevelClustering job = {shape, {count_of(shape->clustered_indices)}};
    for (uint32_t level = 0; level < count_of(levels); level++) {
        const uint32_t count = count_of(levels[level].indices);
        const bool in_hierarchy = shape->hierarchy && count / 3 >= HIERARCHY_TRIANGLES;
        job.starts[level + 1] = job.starts[level] + (in_hierarchy ? 0 : count);
    }
    arrsetlen(shape->clustered_indices, job.starts[count_of(levels)]);
    parallel_for(count_of(levels), cluster_level, &job);
}

static void adopt_hierarchy(Shape *shape, Hierarchy hierarchy, bool with_clusters)
{
    if (!with_clusters) {
        arrfree(hierarchy.indices);
        arrfree(hierarchy.clusters);
    }
    shape->chain = hierarchy.chain;
    shape->clustered_indices = hierarchy.indices;
    shape->hierarchy = hierarchy.clusters;
}

static void build_shape(void *context, uint32_t index)
{
    const Job *job = context;
    const Mesh *mesh = job->order[index];
    Shape *shape = &job->shapes[mesh - job->scene->meshes];
    *shape = (Shape){.bounds = bounds_of_mesh(mesh)};
    const bool clusters = job->options.clusters && !mesh_deforms(mesh); // bounds follow no skin
    const uint32_t large = clusters ? HIERARCHY_TRIANGLES : TOO_LARGE_AS_A_WHOLE;
    if (job->options.lods && count_of(mesh->indices) / 3 >= large)
        adopt_hierarchy(shape, hierarchy_build(mesh), clusters);
    else
        shape->chain = lod_chain_build(mesh, job->options.lods);
    if (clusters)
        cluster_levels(shape);
}

Shape *shapes_build(const Scene *scene, ShapeOptions options)
{
    const uint32_t count = count_of(scene->meshes);
    Job job = {scene, options, NULL, allocate(count, sizeof(const Mesh *))};
    arrsetlen(job.shapes, count);
    for (uint32_t i = 0; i < count; i++)
        job.order[i] = &scene->meshes[i];
    // The largest go first, or one of them would be left running alone at the end.
    qsort((void *)job.order, count, sizeof(const Mesh *), compare_sizes);
    parallel_for_showing("simplifying meshes", count, build_shape, &job);
    free((void *)job.order);
    return job.shapes;
}

void shapes_free(Shape *shapes)
{
    for (uint32_t i = 0; i < count_of(shapes); i++) {
        Shape *shape = &shapes[i];
        hierarchy_free(&(Hierarchy){shape->chain, shape->clustered_indices, shape->hierarchy});
        for (uint32_t level = 0; level < MAX_LOD_LEVELS; level++)
            arrfree(shape->clusters[level]);
    }
    arrfree(shapes);
}
