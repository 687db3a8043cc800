#include "lib/layout/cluster/limits.h"

#include "lib/layout/dispatch.h"

enum { INSTANCES = TREE_HEIGHTS, CLUSTER_TASKS, STREAM_INDICES, LISTS };

// About 170 MB in all, and two triangles for every pixel at 1080p.
static const GpuClusterLimits USUAL = {.spans = {{1 << 21, 1 << 21, 1 << 20, 1 << 18}},
                                       .instances = 1 << 18,
                                       .cluster_tasks = 3 << 19,
                                       .stream_indices = 3 << 22};

// A cut is a tiny part of its mesh, so all cuts together start with no more than this.
static const GpuClusterLimits FOR_CUTS = {.spans = {{1 << 15, 1 << 13, 1 << 13, 1 << 13}},
                                          .instances = 1 << 18,
                                          .cluster_tasks = 1 << 15,
                                          .stream_indices = 3 << 18};

static uint32_t *length_of(GpuClusterLimits *limits, int list)
{
    return list == INSTANCES        ? &limits->instances
           : list == CLUSTER_TASKS  ? &limits->cluster_tasks
           : list == STREAM_INDICES ? &limits->stream_indices
                                    : &limits->spans.raw[list];
}

static uint64_t length_in(GpuClusterLimits limits, int list)
{
    return *length_of(&limits, list);
}

// The powers of two keep every count within 32 bits, also that of a list which overflows.
ListSizing list_sizing(uint64_t block_bytes, uint32_t most_instances)
{
    const uint32_t spans = (uint32_t)MIN(block_bytes / sizeof(GpuSpan) / 2, 1 << 26);
    return (ListSizing){
        .usual = USUAL,
        .most = {.spans = {{spans, spans / 4, spans / 8, spans / 8}},
                 .instances = (uint32_t)MIN(block_bytes / sizeof(GpuClusteredInstance),
                                            MIN(most_instances, 1 << 22)),
                 .cluster_tasks = (uint32_t)MIN(block_bytes / sizeof(GpuTask) / 2, 1 << 24),
                 .stream_indices = 3 << 26}};
}

// A page has a span or two, however few clusters it has.
static void add_most_demand(uint64_t demand[LISTS], const GpuBatchClusters *top, uint64_t objects)
{
    uint32_t spans = top->cluster_count;
    for (uint32_t height = 0; height <= top->height; height++) {
        spans = top->is_cut && height == 0 ? spans : divide_rounding_up(spans, SPAN_WIDTH);
        demand[height] += objects * spans;
    }
    demand[INSTANCES] += top->count > 0 ? objects : 0;
    demand[CLUSTER_TASKS] += objects * top->cluster_count;
    demand[STREAM_INDICES] += objects * top->cluster_count * 3 * MAX_CLUSTER_TRIANGLES;
}

GpuClusterLimits cluster_limits(const Layout *layout, const GpuBatchClusters *batches,
                                const ListSizing *sizing)
{
    uint64_t of_levels[LISTS] = {0}, of_cuts[LISTS] = {0};
    for (uint32_t i = 0; batches && i < count_of(layout->models); i++) {
        const GpuModel *model = &layout->models[i];
        const GpuBatchClusters *finest = &batches[model->first_batch];
        if (model->lod_count > 0)
            add_most_demand(finest->is_cut ? of_cuts : of_levels, finest, model->object_count);
    }
    GpuClusterLimits limits = {.object_count = count_of(layout->objects)};
    for (int list = 0; list < LISTS; list++) {
        const uint64_t start =
            MIN(of_levels[list] + length_in(FOR_CUTS, list), length_in(sizing->usual, list));
        // An object may be listed for every cascade at once.
        const uint64_t most =
            MIN(MAX_CASCADES * (of_levels[list] + of_cuts[list]), length_in(sizing->most, list));
        *length_of(&limits, list) = (uint32_t)MIN(MAX(start, length_in(sizing->least, list)), most);
    }
    return limits;
}

ListState lists_follow_demand(ListSizing *sizing, GpuClusterLimits limits, GpuClusterLimits demand)
{
    ListState state = {0};
    // A full list has passed on only a share of its work, so those that it feeds will get more.
    double share = 1;
    for (int step = 0; step < LISTS; step++) {
        const int list = step <= INSTANCES ? INSTANCES - step : step; // in the order of the passes
        const uint64_t length = length_in(limits, list), counted = length_in(demand, list);
        const uint64_t most = length_in(sizing->most, list);
        const double wanted = (double)counted / share;
        const uint32_t roomy = (uint32_t)fmin(2 * wanted, (double)most);
        state.overflowed |= counted > length;
        if (counted > length && length > 0 && length < most)
            share *= (double)length / (double)counted;
        // Early, so that a camera that moves smoothly never finds a list full.
        if (wanted > 0.75 * (double)length && roomy > length_in(sizing->least, list)) {
            *length_of(&sizing->least, list) = roomy;
            state.grows = true;
        }
    }
    return state;
}
