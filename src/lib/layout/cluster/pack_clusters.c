#include "lib/layout/cluster/pack_clusters.h"

#include "base/parallel.h"
#include "lib/layout/cluster/gain.h"
#include "lib/layout/cluster/slab.h"
#include "lib/layout/cluster/tree.h"
#include "lib/layout/geometry.h"

_Static_assert(MAX_CLUSTER_TRIANGLES <= WORK_GROUP_SIZE, "a work group takes a cluster");

// Where a geometry's parts are in the ClusterLayout.
typedef struct {
    uint32_t first_index, first_cluster;
    GpuBatchClusters levels[MAX_LOD_LEVELS];
} Place;

typedef struct {
    const Layout *layout;
    ClusterLayout *packed;
    Place *places; // per geometry
} Packing;

// Triangles with two corners in one place never cover a pixel, and do not count.
static float thinnest_of(const Vertex *vertices, const uint32_t *indices, uint32_t triangle_count)
{
    float thinnest = FLT_MAX;
    for (size_t i = 0; i < triangle_count; i++) {
        vec3s edges[3];
        for (size_t k = 0; k < 3; k++)
            edges[k] = glms_vec3_sub(vertices[indices[3 * i + k]].position,
                                     vertices[indices[3 * i + (k + 1) % 3]].position);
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
GpuCluster pack_cluster(const Cluster *cluster, const Vertex *vertices, const uint32_t *indices,
                        bool mirrored)
{
    const Bounds bounds = bounds_of_box(cluster->box);
    GpuCluster packed = {.center = bounds.center,
                         .extent = bounds.extent,
                         .triangle_count = cluster->triangle_count,
                         .cone_axis = glms_vec3_scale(cluster->cone_axis, mirrored ? -1 : 1),
                         .cone_cutoff = cluster->cone_cutoff,
                         .thinnest = thinnest_of(vertices, indices, cluster->triangle_count),
                         .source = NO_CLUSTER};
    Slab slab = {FLT_MAX, -FLT_MAX};
    for (uint32_t i = 0; i < 3 * cluster->triangle_count; i++) {
        const vec3s offset = glms_vec3_sub(vertices[indices[i]].position, packed.center);
        const float along = glms_vec3_dot(offset, packed.cone_axis);
        slab = (Slab){MIN(slab.low, along), MAX(slab.high, along)};
    }
    set_slab(&packed, slab);
    return packed;
}

static void pack_geometry_clusters(void *context, uint32_t index)
{
    const Packing *packing = context;
    const Layout *layout = packing->layout;
    const Geometry *geometry = &layout->geometries[index];
    const Shape *shape = &layout->shapes[geometry->mesh];
    const Place *place = &packing->places[index];
    if (count_of(shape->clustered_indices) == 0)
        return;
    geometry_wind(geometry, shape->clustered_indices, count_of(shape->clustered_indices),
                  &packing->packed->indices[place->first_index]);

    const bool deforms = mesh_deforms(&layout->scene->meshes[geometry->mesh]);
    const Cluster *cluster = shape->clusters;
    GpuCluster *next = &packing->packed->clusters[place->first_cluster];
    for (uint32_t level = 0; level < shape->chain.level_count; level++)
        for (uint32_t i = 0; i < shape->cluster_counts[level]; i++, cluster++, next++) {
            const uint32_t first = 3 * cluster->first_triangle;
            *next = pack_cluster(cluster, shape->chain.vertices, &shape->clustered_indices[first],
                                 geometry->mirrored);
            next->first_index = count_of(layout->indices) + place->first_index + first;
            next->level = level | (deforms ? CLUSTER_DEFORMS : 0);
        }
}

static void make_room(const Packing *packing)
{
    const Layout *layout = packing->layout;
    uint32_t clusters = 0, indices = 0;
    for (uint32_t i = 0; i < count_of(layout->geometries); i++) {
        const Shape *shape = &layout->shapes[layout->geometries[i].mesh];
        packing->places[i].first_index = indices;
        packing->places[i].first_cluster = clusters;
        indices += count_of(shape->clustered_indices);
        clusters += count_of(shape->clusters);
    }
    arrsetlen(packing->packed->clusters, clusters);
    arrsetlen(packing->packed->indices, indices);
}

// A level has its own clusters, or else the cut through the pages.
static void add_trees(ClusterLayout *packed, const Geometry *geometry, const Shape *shape,
                      Place *place)
{
    GpuBatchClusters cut = {0};
    if (shape->paged) {
        arrput(packed->paged,
               ((WoundPages){shape->paged, count_of(packed->nodes), geometry->mirrored}));
        cut = tree_over_pages(&packed->nodes, shape->paged);
    }
    for (uint32_t level = 0, first = place->first_cluster; level < shape->chain.level_count;
         first += shape->cluster_counts[level++]) {
        const uint32_t count = shape->cluster_counts[level];
        place->levels[level] =
            count > 0 ? tree_over_clusters(&packed->nodes, packed->clusters, first, count) : cut;
    }
}

ClusterLayout pack_clusters(const Layout *layout)
{
    ClusterLayout packed = {0};
    Packing packing = {layout, &packed, allocate(count_of(layout->geometries), sizeof(Place))};
    make_room(&packing);
    parallel_for(count_of(layout->geometries), pack_geometry_clusters, &packing);
    for (uint32_t i = 0; i < count_of(layout->geometries); i++)
        add_trees(&packed, &layout->geometries[i], &layout->shapes[layout->geometries[i].mesh],
                  &packing.places[i]);
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        const GpuModel *model = &layout->models[i];
        for (uint32_t level = 0; level < model->lod_count; level++) {
            arrput(packed.batches, packing.places[model->geometry].levels[level]);
            weigh_batch(layout, model, level, &arrlast(packed.batches));
        }
    }
    free(packing.places);
    return packed;
}

void cluster_layout_free(ClusterLayout *packed)
{
    arrfree(packed->clusters);
    arrfree(packed->nodes);
    arrfree(packed->batches);
    arrfree(packed->indices);
    arrfree(packed->paged);
}
