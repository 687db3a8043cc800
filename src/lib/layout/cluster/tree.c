#include "lib/layout/cluster/tree.h"

#include "base/memory.h"
#include "lib/layout/bounds.h"
#include "lib/layout/cluster/slab.h"

// Each height costs a dispatch, which so few clusters or nodes would not pay for.
enum { MOST_FLAT_CLUSTERS = 32 * SPAN_WIDTH, MOST_TOP_NODES = 9 * SPAN_WIDTH };

static const float NO_CONE = 2;

static void enclose_cones(GpuCluster *all, const GpuCluster *parts, uint32_t count)
{
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = 0; i < count; i++)
        sum = glms_vec3_add(sum, parts[i].cone_axis);
    all->cone_axis = glms_vec3_normalize(sum);
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float cosine = glms_vec3_dot(all->cone_axis, parts[i].cone_axis);
        widest =
            fmaxf(widest, acosf(glm_clamp(cosine, -1, 1)) + asinf(fminf(parts[i].cone_cutoff, 1)));
    }
    widest += 2e-3f; // the arc cosine of nearly 1 is that inexact
    all->cone_cutoff = widest < 0.98f * GLM_PI_2f ? sinf(widest) : NO_CONE;
}

// A part reaches along the new axis as far as its slab allows, and across its own axis as its box
// does.
static void enclose_slabs(GpuCluster *all, const GpuCluster *parts, uint32_t count)
{
    Slab both = {FLT_MAX, -FLT_MAX};
    for (const GpuCluster *part = parts; part < parts + count; part++) {
        const Slab own = slab_of(part);
        const float cosine = glms_vec3_dot(all->cone_axis, part->cone_axis);
        const vec3s across = v3_along(all->cone_axis, part->cone_axis, -cosine);
        const float middle =
            glms_vec3_dot(glms_vec3_sub(part->center, all->center), all->cone_axis) +
            cosine * (own.low + own.high) / 2;
        const float reach = fabsf(cosine) * (own.high - own.low) / 2 +
                            glms_vec3_dot(glms_vec3_abs(across), part->extent);
        both = (Slab){fminf(both.low, middle - reach), fmaxf(both.high, middle + reach)};
    }
    set_slab(all, both);
}

static GpuCluster enclose_clusters(const GpuCluster *parts, uint32_t count)
{
    GpuCluster all = {.thinnest = FLT_MAX, .level = parts[0].level};
    Box box = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        box = box_with(box, glms_vec3_sub(parts[i].center, parts[i].extent));
        box = box_with(box, glms_vec3_add(parts[i].center, parts[i].extent));
        all.thinnest = fminf(all.thinnest, parts[i].thinnest);
    }
    const Bounds bounds = bounds_of_box(box);
    all.center = bounds.center;
    all.extent = bounds.extent;
    enclose_cones(&all, parts, count);
    enclose_slabs(&all, parts, count);
    return all;
}

static GpuNode enclose_nodes(const GpuNode *nodes, uint32_t first, uint32_t count)
{
    const GpuNode *children = &nodes[first];
    GpuCluster parts[SPAN_WIDTH] = {0};
    for (uint32_t i = 0; i < count; i++)
        parts[i] = children[i].bounds;
    GpuNode node = {.bounds = enclose_clusters(parts, count),
                    .first = first,
                    .count = count,
                    .height = children[0].height + 1};
    const vec3s center = node.bounds.center;
    float radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vec4s sphere = children[i].sphere;
        radius = fmaxf(radius, glms_vec3_distance(glms_vec3(sphere), center) + sphere.w);
        node.error = fmaxf(node.error, children[i].error);
    }
    // The GPU's rounding must not put a child's sphere nearer than this one.
    node.sphere = glms_vec4(center, 1.001f * radius + 1e-6f * glms_vec3_norm_one(center));
    return node;
}

// Above the nodes from `first` on, which have height 1.
static GpuBatchClusters add_upper_nodes(GpuNode **nodes, uint32_t first, uint32_t cluster_count)
{
    uint32_t height = 1;
    for (; height + 1 < TREE_HEIGHTS && count_of(*nodes) - first > MOST_TOP_NODES; height++)
        for (const uint32_t end = count_of(*nodes); first < end;) {
            const GpuNode node = enclose_nodes(*nodes, first, MIN(end - first, SPAN_WIDTH));
            arrput(*nodes, node);
            first += node.count;
        }
    return (GpuBatchClusters){.first = first,
                              .count = count_of(*nodes) - first,
                              .height = height,
                              .cluster_count = cluster_count};
}

GpuBatchClusters tree_over_clusters(GpuNode **nodes, const GpuCluster *clusters, uint32_t first,
                                    uint32_t count)
{
    if (count <= MOST_FLAT_CLUSTERS)
        return (GpuBatchClusters){.first = first, .count = count, .cluster_count = count};
    const uint32_t first_node = count_of(*nodes);
    for (uint32_t done = 0; done < count; done += SPAN_WIDTH) {
        GpuNode node = {.error = NEVER_ACCEPTABLE,
                        .first = first + done,
                        .count = MIN(count - done, SPAN_WIDTH),
                        .height = 1};
        node.bounds = enclose_clusters(&clusters[node.first], node.count);
        arrput(*nodes, node);
    }
    return add_upper_nodes(nodes, first_node, count);
}

GpuBatchClusters tree_over_pages(GpuNode **nodes, const PagedMesh *mesh)
{
    const uint32_t first_node = count_of(*nodes);
    for (const Page *page = mesh->pages; page < mesh->pages + count_of(mesh->pages); page++) {
        const Bounds bounds = bounds_of_box(page->box);
        GpuNode node = {
            .bounds = {.center = bounds.center, .extent = bounds.extent, .cone_cutoff = NO_CONE},
            .sphere = glms_vec4(page->parent.center, page->parent.radius),
            .error = fminf(page->parent.error, NEVER_ACCEPTABLE),
            .first = NO_CLUSTER,
            .count = page->cluster_count,
            .height = 1};
        set_slab(&node.bounds, (Slab){-FLT_MAX, FLT_MAX});
        arrput(*nodes, node);
    }
    GpuBatchClusters top = add_upper_nodes(nodes, first_node, count_of(mesh->clusters));
    top.is_cut = true;
    return top;
}

void move_node(GpuNode *node, uint32_t first_node, uint32_t first_cluster)
{
    if (node->first != NO_CLUSTER)
        node->first += node->height > 1 ? first_node : first_cluster;
}

void move_top(GpuBatchClusters *top, uint32_t first_node, uint32_t first_cluster)
{
    top->first += top->height > 0 ? first_node : first_cluster;
}
