#include "lib/layout/cluster/pack_clusters.h"

#include "base/parallel.h"
#include "lib/layout/cluster/gain.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/geometry.h"

_Static_assert(MAX_CLUSTER_TRIANGLES <= WORK_GROUP_SIZE, "a work group takes a cluster");

// Triangles that geometry_wind() has put at `first_index`.
typedef struct {
    const Geometry *geometry;
    const Vertex *vertices;
    const uint32_t *indices;
    uint32_t first_index;
    bool deforms;
} Wound;

// Where a geometry's parts go in the ClusterLayout.
typedef struct {
    GpuBatchClusters hierarchy;
    uint32_t first_index, first_chain_cluster;
} Place;

typedef struct {
    const Layout *layout;
    ClusterLayout *packed;
    Place *places; // per geometry
} Packing;

// Triangles with two corners in one place never cover a pixel, and do not count.
static float thinnest_of(const Wound *wound, const Cluster *cluster)
{
    float thinnest = FLT_MAX;
    for (size_t i = cluster->first_triangle; i < cluster->first_triangle + cluster->triangle_count;
         i++) {
        vec3s edges[3];
        for (size_t k = 0; k < 3; k++)
            edges[k] = glms_vec3_sub(wound->vertices[wound->indices[3 * i + k]].position,
                                     wound->vertices[wound->indices[3 * i + (k + 1) % 3]].position);
        const vec3s squares =
            v3(glms_vec3_norm2(edges[0]), glms_vec3_norm2(edges[1]), glms_vec3_norm2(edges[2]));
        if (glms_vec3_min(squares) > 0)
            thinnest = fminf(thinnest, glms_vec3_norm(glms_vec3_cross(edges[0], edges[1])) /
                                           sqrtf(glms_vec3_max(squares)));
    }
    return thinnest;
}

// Its cone follows the order of the indices, which the shader corrects by the sign of the object's
// determinant.
static GpuCluster pack_cluster(const Wound *wound, const Cluster *cluster, uint32_t level)
{
    const Bounds bounds = bounds_of_box(cluster->box);
    return (GpuCluster){.center = bounds.center,
                        .first_index = wound->first_index + 3 * cluster->first_triangle,
                        .extent = bounds.extent,
                        .triangle_count = cluster->triangle_count,
                        .cone_axis =
                            glms_vec3_scale(cluster->cone_axis, wound->geometry->mirrored ? -1 : 1),
                        .cone_cutoff = cluster->cone_cutoff,
                        .thinnest = thinnest_of(wound, cluster),
                        .level = level,
                        .deforms = wound->deforms};
}

static void pack_chain(const Shape *shape, const Wound *wound, GpuCluster *next)
{
    for (uint32_t level = 0, cluster = 0; level < shape->chain.level_count; level++)
        for (uint32_t i = 0; i < shape->cluster_counts[level]; i++)
            *next++ = pack_cluster(wound, &shape->clusters[cluster++], level);
}

static GpuDeviations pack_deviations(const HierarchyCluster *cluster)
{
    return (GpuDeviations){.own_sphere = glms_vec4(cluster->own.center, cluster->own.radius),
                           .parent_sphere =
                               glms_vec4(cluster->parent.center, cluster->parent.radius),
                           .own_error = cluster->own.error,
                           .parent_error = cluster->parent.error};
}

typedef struct {
    const Shape *shape;
    Wound wound;
    GpuCluster *clusters;
    GpuDeviations *deviations;
} HierarchyPacking;

static void pack_hierarchy_slice(void *context, uint32_t first, uint32_t end)
{
    const HierarchyPacking *job = context;
    const LodChain *chain = &job->shape->chain;
    for (uint32_t i = first; i < end; i++) {
        const HierarchyCluster *cluster = &job->shape->hierarchy[i];
        uint32_t level = 0;
        while (level + 1 < chain->level_count && chain->levels[level].error < cluster->own.error)
            level++;
        job->clusters[i] = pack_cluster(&job->wound, &cluster->cluster, level);
        job->deviations[i] = pack_deviations(cluster);
    }
}

static void pack_geometry_clusters(void *context, uint32_t index)
{
    const Packing *packing = context;
    const Geometry *geometry = &packing->layout->geometries[index];
    const Shape *shape = &packing->layout->shapes[geometry->mesh];
    const ClusterLayout *packed = packing->packed;
    const Place *place = &packing->places[index];
    if (count_of(shape->clustered_indices) == 0)
        return;
    geometry_wind(geometry, shape->clustered_indices, count_of(shape->clustered_indices),
                  &packed->indices[place->first_index]);

    const Wound wound = {geometry, shape->chain.vertices, shape->clustered_indices,
                         count_of(packing->layout->indices) + place->first_index,
                         mesh_deforms(&packing->layout->scene->meshes[geometry->mesh])};
    pack_chain(shape, &wound, &packed->clusters[place->first_chain_cluster]);
    if (shape->hierarchy)
        parallel_slices(
            count_of(shape->hierarchy), pack_hierarchy_slice,
            &(HierarchyPacking){shape, wound, &packed->clusters[place->hierarchy.first],
                                &packed->deviations[place->hierarchy.first_deviations]});
}

static void make_room(const Packing *packing)
{
    const Layout *layout = packing->layout;
    uint32_t clusters = 0, deviations = 0, indices = 0;
    for (uint32_t i = 0; i < count_of(layout->geometries); i++) {
        const Geometry *geometry = &layout->geometries[i];
        const Shape *shape = &layout->shapes[geometry->mesh];
        const uint32_t count = count_of(shape->hierarchy);
        packing->places[i] =
            (Place){{clusters, count, deviations, 0, 0}, indices, clusters + count};
        clusters += count;
        deviations += count;
        indices += count_of(shape->clustered_indices);
        clusters += count_of(shape->clusters);
    }
    arrsetlen(packing->packed->clusters, clusters);
    arrsetlen(packing->packed->deviations, deviations);
    arrsetlen(packing->packed->indices, indices);
}

// A batch has its own level's clusters. If there are none, it has all of the hierarchy's but the
// finest: those whose parents are good enough wherever the batch is.
static void add_model_clusters(const Packing *packing, const GpuModel *model)
{
    const Geometry *geometry = &packing->layout->geometries[model->geometry];
    const Shape *shape = &packing->layout->shapes[geometry->mesh];
    ClusterLayout *packed = packing->packed;
    const Place *place = &packing->places[model->geometry];
    GpuBatchClusters cut = place->hierarchy,
                     own = {place->first_chain_cluster, 0, NO_CLUSTER, 0, 0};
    for (uint32_t level = 0; level < model->lod_count; level++) {
        const float error = packing->layout->batches[model->first_batch + level].error;
        while (cut.count > 0 && packed->deviations[cut.first_deviations].parent_error <= error)
            cut = (GpuBatchClusters){cut.first + 1, cut.count - 1, cut.first_deviations + 1, 0, 0};
        own.first += own.count;
        own.count = shape->cluster_counts[level];
        arrput(packed->batches, shape->hierarchy && own.count == 0 ? cut : own);
        weigh_batch(packing->layout, model, level, &arrlast(packed->batches));
    }
}

GpuClusterLimits cluster_limits(const Layout *layout, const GpuBatchClusters *batches,
                                const GpuClusterLimits *most)
{
    uint64_t instances = 0, spans = 0, clusters = 0;
    uint32_t most_spans = 1;
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        const GpuModel *model = &layout->models[i];
        const uint32_t count =
            model->lod_count > 0 && batches ? batches[model->first_batch].count : 0;
        most_spans = MAX(most_spans, divide_rounding_up(count, SPAN_WIDTH));
        instances += count > 0 ? model->object_count : 0;
        spans += (uint64_t)model->object_count * divide_rounding_up(count, SPAN_WIDTH);
        clusters += (uint64_t)model->object_count * count;
    }
    // Every instance adds to the count of spans, even past the limit, and that must not wrap.
    instances = MIN(instances, INT32_MAX / most_spans);
    return (GpuClusterLimits){
        .instances = (uint32_t)MIN(instances, most->instances),
        .spans = {{(uint32_t)MIN(spans, most->spans.raw[0])}},
        .cluster_tasks = (uint32_t)MIN(clusters, most->cluster_tasks),
        .stream_indices = (uint32_t)MIN(clusters * 3 * MAX_CLUSTER_TRIANGLES, most->stream_indices),
        .object_count = count_of(layout->objects)};
}

ClusterLayout pack_clusters(const Layout *layout, const GpuClusterLimits *most)
{
    ClusterLayout packed = {0};
    Packing packing = {layout, &packed, allocate(count_of(layout->geometries), sizeof(Place))};
    make_room(&packing);
    parallel_for(count_of(layout->geometries), pack_geometry_clusters, &packing);
    for (uint32_t i = 0; i < count_of(layout->models); i++)
        add_model_clusters(&packing, &layout->models[i]);
    packed.limits = cluster_limits(layout, packed.batches, most);
    packed.limits.first_stream_index = count_of(layout->indices) + count_of(packed.indices);
    free(packing.places);
    return packed;
}

void cluster_layout_free(ClusterLayout *packed)
{
    arrfree(packed->clusters);
    arrfree(packed->batches);
    arrfree(packed->deviations);
    arrfree(packed->indices);
}
