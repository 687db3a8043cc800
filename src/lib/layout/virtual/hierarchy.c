#include "lib/layout/virtual/hierarchy.h"

#include <string.h>

#include "base/parallel.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/virtual/groups.h"
#include "lib/layout/virtual/round.h"

enum {
    MAX_STALLED_ROUNDS = 3,
    LAST_CUT_TRIANGLES = 32768, // below this, simplifying the whole is cheap, and locks nothing
};

static void make_leaves(Construction *construction)
{
    Hierarchy *hierarchy = &construction->hierarchy;
    LodChain *chain = &hierarchy->chain;
    uint32_t *indices = hierarchy->indices = chain->indices;
    chain->indices = NULL; // level 0 is a cut like the others
    Cluster *clusters = clusters_build(indices, count_of(indices), chain->vertices);
    for (uint32_t i = 0; i < count_of(clusters); i++) {
        const Box box = clusters[i].box;
        const Deviation own = {box_center(box), glms_vec3_norm(box_extent(box)), 0};
        const Deviation parent = {own.center, own.radius, FLT_MAX};
        arrput(hierarchy->clusters,
               ((HierarchyCluster){clusters[i], own, parent, NO_GROUP, NO_GROUP}));
        arrput(construction->roots, i);
    }
    arrfree(clusters);
}

static int compare_reductions(const void *left, const void *right)
{
    const Reduction *a = left, *b = right;
    return (a->error > b->error) - (a->error < b->error);
}

// A whole level becomes the clusters that are drawn where its error is just acceptable.
static void fill_cut(void *context, uint32_t index)
{
    const Hierarchy *hierarchy = context;
    const uint32_t level = hierarchy->first_whole_level + index;
    const float error = hierarchy->chain.levels[level].error;
    uint32_t *next = level_indices(&hierarchy->chain, level);
    for (uint32_t i = 0; i < count_of(hierarchy->clusters); i++) {
        const HierarchyCluster *cluster = &hierarchy->clusters[i];
        if (cluster->own.error <= error && error < cluster->parent.error) {
            const size_t count = cluster_index_count(hierarchy, i);
            memcpy(next, cluster_indices(hierarchy, i), count * sizeof *next);
            next += count;
        }
    }
}

static void add_uniform_cuts(Construction *construction)
{
    LodChain *chain = &construction->hierarchy.chain;
    Reduction *reductions = construction->reductions;
    const uint32_t count = count_of(reductions);
    if (count > 0)
        qsort(reductions, count, sizeof *reductions, compare_reductions);
    uint32_t triangles = chain->levels[0].index_count / 3;
    for (uint32_t i = 0;
         i < count && triangles > LAST_CUT_TRIANGLES && chain->level_count < MAX_LOD_LEVELS;) {
        const uint32_t goal = triangles / 2;
        while (i < count && triangles > goal)
            triangles -= reductions[i++].removed;
        // What costs next to no more error comes along: all of a flat region, for one.
        const float reached = reductions[i - 1].error;
        while (i < count && reductions[i].error <= 1.01f * reached)
            triangles -= reductions[i++].removed;
        chain->levels[chain->level_count++] =
            (LodLevel){.index_count = 3 * triangles, .error = reductions[i - 1].error};
    }
}

static void fill_cuts(Hierarchy *hierarchy, bool all_whole)
{
    LodChain *chain = &hierarchy->chain;
    uint32_t first = 0;
    while (!all_whole && first + 1 < chain->level_count &&
           chain->levels[first].index_count / 3 >= HIERARCHY_TRIANGLES)
        first++;
    hierarchy->first_whole_level = first;
    size_t count = 0;
    for (uint32_t level = first; level < chain->level_count; level++) {
        chain->levels[level].first_index = (uint32_t)count;
        count += chain->levels[level].index_count;
    }
    arrsetlen(chain->indices, count);
    parallel_for(chain->level_count - first, fill_cut, hierarchy);
}

typedef struct {
    Construction *construction;
    const Mesh *mesh;
    const LodSetting *setting;
    bool has_source;
} Start;

// Each half has steps that use only one core, so they run side by side.
static void start_half(void *context, uint32_t half)
{
    Start *start = context;
    if (half == 0) {
        start->construction->hierarchy.chain = lod_chain_start(start->mesh);
        make_leaves(start->construction);
    } else {
        start->has_source =
            source_prepare(&start->construction->source, start->mesh, start->setting);
    }
}

Hierarchy hierarchy_build(const Mesh *mesh, const LodSetting *setting, bool all_whole)
{
    Construction construction = {0};
    Start start = {&construction, mesh, setting, false};
    parallel_for(2, start_half, &start);
    if (!start.has_source) {
        fill_cuts(&construction.hierarchy, all_whole);
        arrfree(construction.roots);
        return construction.hierarchy;
    }
    for (uint32_t round = 0, stalled = 0;
         count_of(construction.roots) > 1 && stalled < MAX_STALLED_ROUNDS; round++) {
        const uint32_t before = count_of(construction.roots);
        run_round(&construction, round);
        stalled += count_of(construction.roots) >= before - before / 16;
    }
    add_uniform_cuts(&construction);
    fill_cuts(&construction.hierarchy, all_whole);
    lod_chain_extend(&construction.hierarchy.chain, &construction.source);

    source_release(&construction.source);
    arrfree(construction.roots);
    arrfree(construction.reductions);
    return construction.hierarchy;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    lod_chain_free(&hierarchy->chain);
    arrfree(hierarchy->indices);
    arrfree(hierarchy->clusters);
}
