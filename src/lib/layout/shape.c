#include "lib/layout/shape.h"

#include <string.h>

#include "base/parallel.h"
#include "lib/layout/lod/survey.h"

// Simplified whole, a mesh keeps only one core busy. From this size on, its
// chain is cut from a hierarchy, even if nothing will draw the clusters.
enum { TOO_LARGE_AS_A_WHOLE = 250000 };

typedef struct {
    const Scene *scene;
    const Survey *survey; // NULL without levels of detail
    bool with_clusters;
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

static void cluster_levels(Shape *shape)
{
    const LodChain *chain = &shape->chain;
    LevelClustering job = {shape, {count_of(shape->clustered_indices)}, {0}};
    for (uint32_t level = 0; level < chain->level_count; level++) {
        const uint32_t count = chain->levels[level].index_count;
        const bool in_hierarchy = shape->hierarchy && count / 3 >= HIERARCHY_TRIANGLES;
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

Shape shape_build(const Mesh *mesh, const LodSetting *setting, bool with_clusters)
{
    Shape shape = {.bounds = bounds_of_mesh(mesh)};
    const bool cuts = with_clusters && !mesh_deforms(mesh); // a hierarchy follows no skin
    const uint32_t large = cuts ? HIERARCHY_TRIANGLES : TOO_LARGE_AS_A_WHOLE;
    if (setting && count_of(mesh->indices) / 3 >= large)
        adopt_hierarchy(&shape, hierarchy_build(mesh, setting), cuts);
    else
        shape.chain = lod_chain_build(mesh, setting);
    if (with_clusters)
        cluster_levels(&shape);
    return shape;
}

void shape_free(Shape *shape)
{
    hierarchy_free(&(Hierarchy){shape->chain, shape->clustered_indices, shape->hierarchy});
    arrfree(shape->clusters);
}

static void build_shape(void *context, uint32_t index)
{
    const Job *job = context;
    const uint32_t mesh = (uint32_t)(job->order[index] - job->scene->meshes);
    LodSetting setting = job->survey ? survey_setting(job->survey, mesh) : (LodSetting){0};
    job->shapes[mesh] =
        shape_build(job->order[index], job->survey ? &setting : NULL, job->with_clusters);
    setting_free(&setting);
}

Shape *shapes_build(const Scene *scene, ShapeOptions options)
{
    const uint32_t count = count_of(scene->meshes);
    Survey *survey = options.lods ? survey_scene(scene) : NULL;
    Job job = {scene, survey, options.clusters, NULL, allocate(count, sizeof(const Mesh *))};
    arrsetlen(job.shapes, count);
    for (uint32_t i = 0; i < count; i++)
        job.order[i] = &scene->meshes[i];
    // The largest go first, or one of them would be left running alone at the end.
    qsort((void *)job.order, count, sizeof(const Mesh *), compare_sizes);
    parallel_for_showing("simplifying meshes", count, build_shape, &job);
    free((void *)job.order);
    if (survey)
        survey_free(survey);
    return job.shapes;
}

void shapes_free(Shape *shapes)
{
    for (uint32_t i = 0; i < count_of(shapes); i++)
        shape_free(&shapes[i]);
    arrfree(shapes);
}
