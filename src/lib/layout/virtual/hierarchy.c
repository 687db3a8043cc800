#include "lib/layout/virtual/hierarchy.h"

#include <string.h>

#include "base/parallel.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/lod/weld.h"
#include "lib/layout/virtual/groups.h"
#include "lib/layout/virtual/round.h"

enum {
    MAX_STALLED_ROUNDS = 3,
    LAST_CUT_TRIANGLES = 8192, // below this, simplifying the whole is cheap, and locks nothing
};

static void make_leaves(Construction *construction)
{
    Hierarchy *hierarchy = &construction->hierarchy;
    const LodChain *chain = &hierarchy->chain;
    uint32_t *indices = chain->levels[0].indices;
    Cluster *clusters = clusters_build(indices, count_of(indices), chain->vertices);
    arrsetlen(hierarchy->indices, count_of(indices));
    parallel_copy(hierarchy->indices, indices, bytes_of(indices));
    for (uint32_t i = 0; i < count_of(clusters); i++) {
        const Box box = clusters[i].box;
        const Deviation own = {box_center(box), glms_vec3_norm(box_extent(box)), 0};
        const Deviation parent = {own.center, own.radius, FLT_MAX};
        arrput(hierarchy->clusters, ((HierarchyCluster){clusters[i], own, parent}));
        arrput(construction->roots, i);
    }
    arrfree(clusters);
}

static int compare_reductions(const void *left, const void *right)
{
    const Reduction *a = left, *b = right;
    return (a->error > b->error) - (a->error < b->error);
}

// Level `index + 1` becomes the clusters that are drawn where its error is just acceptable.
static void fill_cut(void *context, uint32_t index)
{
    const Hierarchy *hierarchy = context;
    LodLevel *level = &hierarchy->chain.levels[index + 1];
    for (uint32_t i = 0; i < count_of(hierarchy->clusters); i++) {
        const HierarchyCluster *cluster = &hierarchy->clusters[i];
        const size_t count = cluster_index_count(hierarchy, i);
        if (cluster->own.error <= level->error && level->error < cluster->parent.error)
            memcpy(arraddnptr(level->indices, count), cluster_indices(hierarchy, i),
                   count * sizeof *level->indices);
    }
}

static void add_uniform_cuts(Construction *construction)
{
    LodChain *chain = &construction->hierarchy.chain;
    Reduction *reductions = construction->reductions;
    const uint32_t count = count_of(reductions);
    if (count > 0)
        qsort(reductions, count, sizeof *reductions, compare_reductions);
    uint32_t triangles = count_of(chain->levels[0].indices) / 3;
    for (uint32_t i = 0; i < count && triangles > LAST_CUT_TRIANGLES;) {
        const uint32_t goal = triangles / 2;
        while (i < count && triangles > goal)
            triangles -= reductions[i++].removed;
        // What costs next to no more error comes along: all of a flat region, for one.
        const float reached = reductions[i - 1].error;
        while (i < count && reductions[i].error <= 1.01f * reached)
            triangles -= reductions[i++].removed;
        arrput(chain->levels, ((LodLevel){.error = reductions[i - 1].error}));
    }
    parallel_for(count_of(chain->levels) - 1, fill_cut, &construction->hierarchy);
}

Hierarchy hierarchy_build(const Mesh *mesh)
{
    Construction construction = {
        .hierarchy.chain = lod_chain_start(mesh),
        .confines = confines_of(mesh),
        .rigid = !mesh_deforms(mesh),
        .point_count = count_of(mesh->vertices),
    };
    LodChain *chain = &construction.hierarchy.chain;
    lod_chain_pose(chain, mesh, &construction.confines);
    construction.points = weld_hairlines(chain->vertices, count_of(mesh->vertices), mesh->indices,
                                         count_of(mesh->indices), construction.confines.radius);
    make_leaves(&construction);
    for (uint32_t round = 0, stalled = 0;
         count_of(construction.roots) > 1 && stalled < MAX_STALLED_ROUNDS; round++) {
        const uint32_t before = count_of(construction.roots);
        run_round(&construction, round);
        stalled += count_of(construction.roots) >= before - before / 16;
    }
    add_uniform_cuts(&construction);
    lod_chain_extend(chain, &construction.confines, construction.rigid);
    lod_chain_unpose(chain, mesh);

    free(construction.points);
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
