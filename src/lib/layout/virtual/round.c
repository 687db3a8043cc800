#include "lib/layout/virtual/round.h"

#include <string.h>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/random.h"
#include "lib/layout/cluster/renumber.h"
#include "lib/layout/cluster/split.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/virtual/groups.h"

enum {
    SPHERE_STEPS = 16,
    BLOCKS_AT_ONCE = 128, // whose results wait in memory to be stored
};

// Higher than a chain's: a smooth scan then adds few vertices to its millions.
static const float MOVE_ABOVE = 0.1f;
static const float LEAST_REJOINED_COSINE = 0.6f;

typedef struct {
    uint32_t *members;
    Patch patch;       // empty if the group stays as it is
    Cluster *clusters; // of the patch
    Deviation deviation;
    uint32_t new_vertex_count;
    uint32_t first_vertex, first_index; // of its room in the hierarchy
} Group;

// The roots are first divided by place into blocks, so that each call of METIS is short and the
// other cores simplify meanwhile.
typedef struct {
    const Construction *construction;
    _Atomic uint32_t *uses; // per point: how many corners of roots are there
    SplitItem *roots;
    uint32_t root_count, block_size;
    uint32_t first_block; // of those that are being simplified
    Group **blocks;       // of those
} Round;

static uint32_t point_of(const Construction *construction, uint32_t vertex)
{
    return construction->source.points[construction->hierarchy.chain.sources[vertex]];
}

static uint32_t block_length(const Round *round, uint32_t block)
{
    return MIN(round->block_size, round->root_count - block * round->block_size);
}

static void count_uses(void *context, uint32_t block)
{
    const Round *round = context;
    const Hierarchy *hierarchy = &round->construction->hierarchy;
    for (uint32_t i = 0; i < block_length(round, block); i++) {
        const uint32_t cluster = round->roots[block * round->block_size + i].id;
        const uint32_t *indices = cluster_indices(hierarchy, cluster);
        for (uint32_t j = 0; j < cluster_index_count(hierarchy, cluster); j++)
            round->uses[point_of(round->construction, indices[j])]++;
    }
}

// A point is pinned if any other group uses it. The mesh's own open border is free to simplify.
static bool *find_pinned(const Round *round, const Patch *patch)
{
    const uint32_t count = count_of(patch->vertices);
    uint32_t *numbers = allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = point_of(round->construction, patch->origins[i]);
    uint32_t *points = renumber(numbers, count, numbers);
    uint32_t *uses = allocate(count_of(points), sizeof *uses);
    for (uint32_t i = 0; i < count_of(patch->indices); i++)
        uses[numbers[patch->indices[i]]]++;
    bool *pinned = allocate(count, sizeof *pinned);
    for (uint32_t i = 0; i < count; i++)
        pinned[i] = uses[numbers[i]] != round->uses[points[numbers[i]]];
    free(uses);
    arrfree(points);
    free(numbers);
    return pinned;
}

static bool differ_only_in_normal(const Vertex *a, const Vertex *b)
{
    return glms_vec3_eqv(a->position, b->position) && glms_vec2_eqv(a->uv[0], b->uv[0]) &&
           glms_vec2_eqv(a->uv[1], b->uv[1]) && memcmp(a->color, b->color, sizeof a->color) == 0 &&
           memcmp(a->tangent, b->tangent, sizeof a->tangent) == 0;
}

// Each group fits normals to its own triangles, so a vertex between groups comes back as several.
// Left apart, they would add up from round to round until every triangle had its own three.
static void rejoin_vertices(Patch *patch)
{
    const uint32_t count = count_of(patch->vertices);
    uint32_t *kept = allocate(count, sizeof *kept), *families = allocate(count, sizeof *families);
    uint32_t *distinct = renumber(patch->sources, count, families);
    uint32_t *firsts = allocate(count_of(distinct), sizeof *firsts); // plus 1
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vertex vertex = patch->vertices[i];
        uint32_t *first = &firsts[families[i]];
        Vertex *other = *first ? &patch->vertices[*first - 1] : NULL;
        if (other && differ_only_in_normal(other, &vertex) &&
            glms_vec3_dot(other->normal, vertex.normal) > LEAST_REJOINED_COSINE) {
            other->normal = glms_vec3_normalize(glms_vec3_add(other->normal, vertex.normal));
            kept[i] = *first - 1;
            continue;
        }
        kept[i] = kept_count++;
        *first = *first ? *first : kept_count;
        patch->vertices[kept[i]] = vertex;
        patch->origins[kept[i]] = patch->origins[i];
        patch->sources[kept[i]] = patch->sources[i];
    }
    arrsetlen(patch->vertices, kept_count);
    arrsetlen(patch->origins, kept_count);
    arrsetlen(patch->sources, kept_count);
    for (uint32_t i = 0; i < count_of(patch->indices); i++)
        patch->indices[i] = kept[patch->indices[i]];
    free(firsts);
    arrfree(distinct);
    free(families);
    free(kept);
}

static Patch gather_group(const Construction *construction, const uint32_t *members)
{
    const Hierarchy *hierarchy = &construction->hierarchy;
    uint32_t *indices = NULL;
    for (uint32_t i = 0; i < count_of(members); i++) {
        const size_t count = cluster_index_count(hierarchy, members[i]);
        memcpy(arraddnptr(indices, count), cluster_indices(hierarchy, members[i]),
               count * sizeof *indices);
    }
    Patch patch =
        lod_chain_gather(&hierarchy->chain, &construction->source, indices, count_of(indices));
    arrfree(indices);
    rejoin_vertices(&patch);
    return patch;
}

// The sphere about `center` that holds the members' spheres, and the direction in which they end.
static float reach_from(const Hierarchy *hierarchy, const uint32_t *members, vec3s center,
                        vec3s *outward)
{
    float radius = 0;
    for (uint32_t i = 0; i < count_of(members); i++) {
        const Deviation *own = &hierarchy->clusters[members[i]].own;
        const float distance = glms_vec3_distance(own->center, center);
        if (distance + own->radius >= radius) {
            radius = distance + own->radius;
            *outward = glms_vec3_sub(own->center, center);
        }
    }
    return radius;
}

static Deviation enclose_group(const Construction *construction, const Group *group, float error)
{
    const Hierarchy *hierarchy = &construction->hierarchy;
    Box box = box_empty();
    float members_error = 0;
    for (uint32_t i = 0; i < count_of(group->members); i++) {
        const Deviation *own = &hierarchy->clusters[group->members[i]].own;
        box = box_with(box, own->center);
        members_error = fmaxf(members_error, own->error);
    }
    Deviation best = {box_center(box), INFINITY, error_after(members_error, error)};
    vec3s center = best.center, outward = glms_vec3_zero();
    for (uint32_t step = 0; step < SPHERE_STEPS; step++) {
        const float radius = reach_from(hierarchy, group->members, center, &outward);
        if (radius < best.radius)
            best = (Deviation){center, radius, best.error};
        center = v3_along(center, outward, 1 / (float)(step + 3));
    }
    // Vertices may have moved.
    for (uint32_t i = 0; i < count_of(group->patch.vertices); i++)
        best.radius = glm_max(best.radius,
                              glms_vec3_distance(best.center, group->patch.vertices[i].position));
    // The GPU's rounding must not put a child's sphere nearer than its parent's.
    best.radius += 1e-3f * best.radius + 1e-6f * glms_vec3_norm_one(best.center);
    return best;
}

typedef struct {
    const Round *round;
    Group *groups;
} Block;

static void simplify_group(void *context, uint32_t index)
{
    const Block *block = context;
    const Construction *construction = block->round->construction;
    Group *group = &block->groups[index];
    Patch original = gather_group(construction, group->members);
    bool *pinned = find_pinned(block->round, &original);

    // Half the triangles, to the nearest number that fills its clusters.
    const uint32_t count = patch_triangle_count(&original), half = count / 2;
    const uint32_t full = (half + MAX_CLUSTER_TRIANGLES / 2) / MAX_CLUSTER_TRIANGLES;
    const uint32_t goal = count > MAX_CLUSTER_TRIANGLES ? full * MAX_CLUSTER_TRIANGLES : half;
    Simplifier *simplifier = simplifier_start(&construction->source, &original,
                                              (SimplifyOptions){pinned, MOVE_ABOVE, NULL});
    const uint32_t left = simplifier_reduce(simplifier, goal, 0);
    Simplified result = simplifier_result(simplifier);
    simplifier_free(simplifier);

    float error = INFINITY;
    if (left > 0 && left <= MAX(goal, count - count / 8 - 1))
        measure_levels(&construction->source, &original, &result, 1, false, &error);
    Patch *patch = &result.patch;
    if (isfinite(error)) {
        group->patch = *patch;
        progress_advance(count - left);
        group->clusters = clusters_build(patch->indices, count_of(patch->indices), patch->vertices);
        group->deviation = enclose_group(construction, group, error);
        group->new_vertex_count = lod_chain_count_new(&construction->hierarchy.chain, patch);
    } else {
        patch_free(patch);
    }
    free(pinned);
    patch_free(&original);
}

static void simplify_block(void *context, uint32_t index)
{
    const Round *round = context;
    const uint32_t count = block_length(round, round->first_block + index);
    SplitItem *items = round->roots + (size_t)(round->first_block + index) * round->block_size;
    split_into_runs(items, count, 1);
    uint32_t clusters[MAX_BLOCK_CLUSTERS] = {0};
    for (uint32_t i = 0; i < count; i++)
        clusters[i] = items[i].id;

    uint32_t **members = group_clusters(&round->construction->hierarchy,
                                        round->construction->source.points, clusters, count);
    Block block = {.round = round};
    for (uint32_t i = 0; i < count_of(members); i++)
        arrput(block.groups, ((Group){.members = members[i]}));
    arrfree(members);
    parallel_for(count_of(block.groups), simplify_group, &block);
    round->blocks[index] = block.groups;
}

// Adds the group's new clusters to the hierarchy, and whatever is now a root to the roots.
static void commit_group(Construction *construction, Group *group)
{
    Hierarchy *hierarchy = &construction->hierarchy;
    if (!group->clusters) {
        for (uint32_t i = 0; i < count_of(group->members); i++)
            arrput(construction->roots, group->members[i]);
        return;
    }
    const uint32_t number = hierarchy->group_count++;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count_of(group->members); i++) {
        hierarchy->clusters[group->members[i]].parent = group->deviation;
        hierarchy->clusters[group->members[i]].group = number;
        before += hierarchy->clusters[group->members[i]].cluster.triangle_count;
    }
    const Reduction reduction = {group->deviation.error,
                                 before - patch_triangle_count(&group->patch)};
    arrput(construction->reductions, reduction);

    for (uint32_t i = 0; i < count_of(group->clusters); i++) {
        HierarchyCluster made = {group->clusters[i], group->deviation, group->deviation, number,
                                 NO_GROUP};
        made.cluster.first_triangle += count_of(hierarchy->indices) / 3;
        made.parent.error = FLT_MAX;
        arrput(construction->roots, count_of(hierarchy->clusters));
        arrput(hierarchy->clusters, made);
    }
    group->first_vertex = lod_chain_grow(&hierarchy->chain, group->new_vertex_count);
    group->first_index = count_of(hierarchy->indices);
    arrsetlen(hierarchy->indices, group->first_index + arrlenu(group->patch.indices));
}

// Fills the room that its groups were given, and frees them.
static void store_block(void *context, uint32_t block)
{
    const Round *round = context;
    const Hierarchy *hierarchy = &round->construction->hierarchy;
    Group *groups = round->blocks[block];
    for (uint32_t i = 0; i < count_of(groups); i++) {
        lod_chain_adopt(&hierarchy->chain, &groups[i].patch, groups[i].first_vertex,
                        hierarchy->indices + groups[i].first_index);
        arrfree(groups[i].members);
        arrfree(groups[i].clusters);
        patch_free(&groups[i].patch);
    }
    arrfree(groups);
}

// Space is turned anew in each round, or the blocks would keep one border locked for ever.
static SplitItem *sort_into_blocks(const Construction *construction, uint32_t block_size,
                                   uint32_t round_number)
{
    Random random = {round_number};
    versors turn;
    for (int i = 0; i < 4; i++)
        turn.raw[i] = random_between(&random, -1, 1);
    const mat3s rotation = glms_quat_mat3(glms_quat_normalize(turn));
    const uint32_t count = count_of(construction->roots);
    SplitItem *items = allocate(count, sizeof *items);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t root = construction->roots[i];
        const vec3s center = box_center(construction->hierarchy.clusters[root].cluster.box);
        items[i] = split_item(glms_mat3_mulv(rotation, center), glms_vec3_zero(), root);
    }
    split_into_runs(items, count, block_size);
    return items;
}

void run_round(Construction *construction, uint32_t round_number)
{
    const uint32_t count = count_of(construction->roots);
    if (count == 0)
        return;
    const uint32_t fewest_blocks = divide_rounding_up(count, MAX_BLOCK_CLUSTERS);
    const uint32_t block_size = divide_rounding_up(count, fewest_blocks);
    const uint32_t block_count = divide_rounding_up(count, block_size);
    Round round = {
        .construction = construction,
        .uses = allocate(count_of(construction->source.mesh->vertices), sizeof *round.uses),
        .roots = sort_into_blocks(construction, block_size, round_number),
        .root_count = count,
        .block_size = block_size,
        .blocks = allocate(BLOCKS_AT_ONCE, sizeof *round.blocks),
    };
    parallel_for(block_count, count_uses, &round);
    arrfree(construction->roots);
    for (; round.first_block < block_count; round.first_block += BLOCKS_AT_ONCE) {
        const uint32_t at_once = MIN(BLOCKS_AT_ONCE, block_count - round.first_block);
        parallel_for(at_once, simplify_block, &round);
        for (uint32_t block = 0; block < at_once; block++)
            for (uint32_t i = 0; i < count_of(round.blocks[block]); i++)
                commit_group(construction, &round.blocks[block][i]);
        parallel_for(at_once, store_block, &round);
    }
    free(round.blocks);
    free(round.roots);
    free((void *)round.uses);
}
