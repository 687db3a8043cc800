// Clusters are the leaves of a k-d tree over the triangles' centres and normals. That needs no
// connectivity, so loose cards and flat-shaded faces cluster as well as a smooth surface does.
#include "lib/layout/cluster/clusters.h"

#include <meshoptimizer.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "lib/layout/cluster/renumber.h"
#include "lib/layout/cluster/split.h"
#include "lib/layout/cluster/triangle.h"
#include "lib/layout/dispatch.h"

enum {
    CELL_TRIANGLES = 64 * MAX_CLUSTER_TRIANGLES, // one thread's share, and a compact run
    SIDES = 6,                                   // the directions of a cube's faces
    MIN_SIDE_TRIANGLES = 16,                     // fewer do not earn a cluster of their own
    OPPOSED_TRIANGLES = 512, // back-to-back sheets are parted once a node is this small
    CONE_STEPS = 6,
};

typedef struct {
    const Vertex *vertices;
    uint32_t *original, *indices;
    uint32_t triangle_count;
    SplitItem *items;
    Cluster **cells;
} Clustering;

static vec3s normal_of(const SplitItem *item)
{
    return v3(item->key[3], item->key[4], item->key[5]);
}

static void describe_triangles(void *context, uint32_t first, uint32_t end)
{
    const Clustering *job = context;
    for (uint32_t i = first; i < end; i++) {
        const size_t at = (size_t)3 * i;
        memcpy(job->original + at, job->indices + at, 3 * sizeof *job->indices);
        const Triangle triangle = triangle_of(job->vertices, job->indices + at);
        job->items[i] = split_item(triangle_center(triangle), triangle_normal(triangle), i);
    }
}

// The cosine between the axis and the normal farthest from it.
static float widest_cosine(const SplitItem *items, uint32_t count, vec3s axis, vec3s *farthest)
{
    float least = 1;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s normal = normal_of(&items[i]);
        const float cosine = glms_vec3_dot(normal, axis);
        if (cosine < least && glms_vec3_norm2(normal) > 0) {
            least = cosine;
            *farthest = normal;
        }
    }
    return least;
}

// Starts at the mean normal and leans towards the farthest one in shrinking steps (Badoiu and
// Clarkson, "Smaller Core-Sets for Balls", 2003).
static void fit_cone(Cluster *cluster, const SplitItem *items)
{
    vec3s axis = glms_vec3_zero();
    for (uint32_t i = 0; i < cluster->triangle_count; i++)
        axis = glms_vec3_add(axis, normal_of(&items[i]));
    float best = 0;
    cluster->cone_axis = v3(0, 1, 0);
    for (uint32_t step = 0; step < CONE_STEPS && glms_vec3_norm2(axis) > 1e-6f; step++) {
        axis = glms_vec3_normalize(axis);
        vec3s farthest = axis;
        const float cosine = widest_cosine(items, cluster->triangle_count, axis, &farthest);
        if (cosine > best) {
            best = cosine;
            cluster->cone_axis = axis;
        }
        axis = glms_vec3_lerp(axis, farthest, 1 / (float)(step + 5));
    }
    const float safe = best - 1e-6f; // covers the rounding of the normals and of the dot product
    cluster->cone_cutoff = safe > 1e-2f ? sqrtf(1 - safe * safe) + 1e-6f : 2;
}

Cluster cluster_measure(const Vertex *vertices, const uint32_t *indices, uint32_t triangle_count)
{
    Cluster cluster = {0, triangle_count, .box = box_empty()};
    SplitItem items[MAX_CLUSTER_TRIANGLES];
    for (uint32_t i = 0; i < triangle_count; i++) {
        const Triangle triangle = triangle_of(vertices, indices + (size_t)3 * i);
        items[i] = split_item(triangle.corners[0], triangle_normal(triangle), i);
        cluster.box = box_union(cluster.box, triangle_box(triangle));
    }
    fit_cone(&cluster, items);
    return cluster;
}

static Cluster write_cluster(const Clustering *job, const SplitItem *items, uint32_t count)
{
    Cluster cluster = {(uint32_t)(items - job->items), count, .box = box_empty()};
    fit_cone(&cluster, items);

    uint32_t local[3 * MAX_CLUSTER_TRIANGLES] = {0}, ordered[3 * MAX_CLUSTER_TRIANGLES];
    for (size_t i = 0; i < count; i++)
        memcpy(local + 3 * i, job->original + (size_t)3 * items[i].id, 3 * sizeof *local);
    uint32_t *used = renumber(local, 3 * count, local);
    for (uint32_t i = 0; i < count_of(used); i++)
        cluster.box = box_with(cluster.box, job->vertices[used[i]].position);

    meshopt_optimizeVertexCacheFifo(ordered, local, (size_t)3 * count, count_of(used), 16);
    for (uint32_t i = 0; i < 3 * count; i++)
        job->indices[3 * cluster.first_triangle + i] = used[ordered[i]];
    arrfree(used);
    return cluster;
}

// Makes as few clusters as can hold the triangles, evenly filled.
static void split_evenly(const Clustering *job, SplitItem *items, uint32_t count,
                         Cluster **clusters)
{
    const uint32_t needed = divide_rounding_up(count, MAX_CLUSTER_TRIANGLES);
    if (needed == 1)
        arrput(*clusters, write_cluster(job, items, count));
    if (needed <= 1)
        return;
    const uint32_t first_count = count * (needed / 2) / needed;
    split_items(items, count, first_count, OPPOSED_TRIANGLES / (float)count);
    split_evenly(job, items, first_count, clusters);
    split_evenly(job, items + first_count, count - first_count, clusters);
}

static uint32_t side_of(vec3s normal)
{
    const vec3s size = glms_vec3_abs(normal);
    const uint32_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (normal.raw[axis] < 0);
}

// Whether the normals bunch in a few directions, as a building's do. A sphere's score 0.83.
static bool is_boxy(const SplitItem *items, uint32_t count, uint32_t side_counts[SIDES])
{
    vec3s sums[SIDES] = {0}, total = glms_vec3_zero();
    for (uint32_t i = 0; i < count; i++) {
        const vec3s normal = normal_of(&items[i]);
        const uint32_t side = side_of(normal);
        sums[side] = glms_vec3_add(sums[side], normal);
        side_counts[side]++;
    }
    float agreement = 0;
    for (uint32_t side = 0; side < SIDES; side++) {
        agreement += glms_vec3_norm(sums[side]) / (float)count;
        total = glms_vec3_add(total, sums[side]);
    }
    return agreement > 0.92f && agreement > glms_vec3_norm(total) / (float)count + 0.15f;
}

// Even splits would mix a box's sides, and such a cluster never faces away. So each side is
// clustered alone, at the price of a little fill.
static void cluster_cell(void *context, uint32_t cell)
{
    const Clustering *job = context;
    SplitItem *items = job->items + (size_t)cell * CELL_TRIANGLES;
    uint32_t count = MIN(CELL_TRIANGLES, job->triangle_count - cell * CELL_TRIANGLES);
    uint32_t side_counts[SIDES] = {0};
    const bool boxy = count > MAX_CLUSTER_TRIANGLES && is_boxy(items, count, side_counts);
    for (uint32_t side = 0; boxy && side < SIDES; side++) {
        if (side_counts[side] < MIN_SIDE_TRIANGLES)
            continue;
        for (uint32_t i = 0, found = 0; i < count; i++) {
            const SplitItem item = items[i];
            if (side_of(normal_of(&item)) == side) {
                items[i] = items[found];
                items[found++] = item;
            }
        }
        split_evenly(job, items, side_counts[side], &job->cells[cell]);
        items += side_counts[side];
        count -= side_counts[side];
    }
    split_evenly(job, items, count, &job->cells[cell]);
}

Cluster *clusters_build(uint32_t *indices, uint32_t index_count, const Vertex *vertices)
{
    const uint32_t count = index_count / 3;
    const uint32_t cell_count = divide_rounding_up(count, CELL_TRIANGLES);
    Clustering job = {
        .vertices = vertices,
        .original = allocate(index_count, sizeof *indices),
        .triangle_count = count,
        .items = allocate(count, sizeof *job.items),
        .cells = allocate(cell_count, sizeof *job.cells),
    };
    job.indices = indices;
    parallel_slices(count, describe_triangles, &job);
    split_into_runs(job.items, count, CELL_TRIANGLES);
    parallel_for(cell_count, cluster_cell, &job);

    Cluster *clusters = NULL;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        for (uint32_t i = 0; i < count_of(job.cells[cell]); i++)
            arrput(clusters, job.cells[cell][i]);
        arrfree(job.cells[cell]);
    }
    free(job.cells);
    free(job.items);
    free(job.original);
    return clusters;
}
