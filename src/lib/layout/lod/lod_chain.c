#include "lib/layout/lod/lod_chain.h"

#include "base/parallel.h"
#include "base/random.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/lod/weld.h"

enum {
    MAX_UNSIMPLIFIED = 24,
    COARSEST = 12,
    // A mesh this large is worth more care at the coarse end, where all its far copies are drawn:
    // finer steps, fitted vertices, and all of them from one detailed source.
    LARGE_MESH = 4000,
    COARSE_LEVEL = 200,
    DETAILED_SOURCE = 2048,
    THOROUGH_SOURCE = 10000,
    MAX_STAGE_LEVELS = 24,
};

static uint32_t next_goal(uint32_t triangles, bool large)
{
    const float step = triangles > 2 * DETAILED_SOURCE      ? 0.55f
                       : large && triangles <= COARSE_LEVEL ? 0.8f
                                                            : 0.65f;
    return MAX((uint32_t)(step * (float)triangles) & ~1u, COARSEST);
}

// The levels that are made from one source. Each source costs time, and adds its error to theirs.
static uint32_t plan_stage(uint32_t source, uint32_t mesh_triangles, SimplifyOptions *options,
                           uint32_t goals[MAX_STAGE_LEVELS])
{
    const bool large = mesh_triangles >= LARGE_MESH;
    const uint32_t detailed = MIN(DETAILED_SOURCE, mesh_triangles / 8);
    const uint32_t end = !large ? source / 3 : source <= detailed ? 0 : MAX(source / 3, detailed);
    options->thorough = source <= THOROUGH_SOURCE;
    options->fit_below = large && end == 0 ? COARSE_LEVEL : 0;
    uint32_t count = 0;
    for (uint32_t goal = source; goal > MAX(end, COARSEST);)
        goal = goals[count++] = next_goal(goal, large);
    return count;
}

// Whether the border runs along four sides of the box, and nowhere else.
static bool is_tile(const Surface *surface, Box box)
{
    uint32_t sides = 0;
    const vec3s extent = box_extent(box);
    for (uint32_t i = 0; i < count_of(surface->patch->vertices); i++) {
        if (!surface->links[i].on_border)
            continue;
        const vec3s position = surface->patch->vertices[i].position;
        uint32_t touched = 0;
        for (int axis = 0; axis < 3; axis++) {
            const float slack = 1e-4f * extent.raw[axis];
            if (extent.raw[axis] > glms_vec3_min(extent))
                touched |= (uint32_t)(position.raw[axis] <= box.low.raw[axis] + slack) << 2 * axis |
                           (uint32_t)(position.raw[axis] >= box.high.raw[axis] - slack)
                               << (2 * axis + 1);
        }
        if (!touched)
            return false;
        sides |= touched;
    }
    return sides == 0x0f || sides == 0x33 || sides == 0x3c;
}

// Returns ever smaller patches as an stb_ds array, starting with `first`.
static Simplified *make_levels(Simplified first, SimplifyOptions options, uint32_t mesh_triangles)
{
    Simplified *levels = NULL;
    arrput(levels, first);
    for (uint32_t done = 0; done < count_of(levels);) {
        done = count_of(levels);
        const Simplified source = arrlast(levels);
        if (patch_triangle_count(&source.patch) <= COARSEST + 2)
            break;
        Surface surface = surface_build(&source.patch, NULL);
        if (done == 1)
            options.tile = is_tile(&surface, options.confines.box);
        uint32_t goals[MAX_STAGE_LEVELS];
        Simplified results[MAX_STAGE_LEVELS];
        const uint32_t goal_count = plan_stage(surface.tree.count, mesh_triangles, &options, goals);
        simplify_surface(&surface, &options, goals, goal_count, results);
        for (uint32_t i = 0; i < goal_count; i++) {
            Simplified level = results[i];
            const uint32_t count = patch_triangle_count(&level.patch);
            const uint32_t before = patch_triangle_count(&arrlast(levels).patch);
            level.error = error_after(source.error, level.error, &options.confines);
            if (count > 0 && count < before - before / 16)
                arrput(levels, level);
            else
                patch_free(&level.patch);
        }
        surface_free(&surface);
    }
    return levels;
}

static bool is_new(const LodChain *chain, const Patch *patch, uint32_t vertex)
{
    return !same_vertex(&patch->vertices[vertex], &chain->vertices[patch->origins[vertex]]);
}

uint32_t lod_chain_count_new(const LodChain *chain, const Patch *patch)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        count += is_new(chain, patch, i);
    return count;
}

uint32_t lod_chain_grow(LodChain *chain, uint32_t count)
{
    const uint32_t first = count_of(chain->vertices);
    arrsetlen(chain->vertices, (size_t)first + count);
    arrsetlen(chain->sources, (size_t)first + count);
    return first;
}

void lod_chain_adopt(const LodChain *chain, const Patch *patch, uint32_t first_vertex,
                     uint32_t *indices)
{
    uint32_t *places = allocate(count_of(patch->vertices), sizeof *places);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++) {
        places[i] = patch->origins[i];
        if (!is_new(chain, patch, i))
            continue;
        places[i] = first_vertex++;
        chain->vertices[places[i]] = patch->vertices[i];
        chain->sources[places[i]] = chain->sources[patch->origins[i]];
    }
    for (uint32_t i = 0; i < count_of(patch->indices); i++)
        indices[i] = places[patch->indices[i]];
    free(places);
}

static void add_level(LodChain *chain, Simplified *level)
{
    uint32_t *indices = level->patch.indices;
    order_for_cache(indices, count_of(indices), count_of(level->patch.vertices));
    const uint32_t first_vertex = lod_chain_grow(chain, lod_chain_count_new(chain, &level->patch));
    lod_chain_adopt(chain, &level->patch, first_vertex, indices);
    arrput(chain->levels, ((LodLevel){indices, level->error}));
    level->patch.indices = NULL;
}

static void close_hairline_gaps(Patch *patch, float radius)
{
    uint32_t *points = weld_hairlines(patch->vertices, count_of(patch->vertices), patch->indices,
                                      count_of(patch->indices), radius);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        patch->vertices[i].position = patch->vertices[points[i]].position;
    free(points);
}

void lod_chain_extend(LodChain *chain, const Confines *confines, bool rigid)
{
    const LodLevel last = arrlast(chain->levels);
    if (count_of(last.indices) == 0)
        return;
    Simplified first = {patch_gather(chain->vertices, last.indices, count_of(last.indices)),
                        last.error};
    close_hairline_gaps(&first.patch, confines->radius);
    Simplified *levels =
        make_levels(first, (SimplifyOptions){.confines = *confines, .rigid = rigid},
                    count_of(chain->levels[0].indices) / 3);
    for (uint32_t i = 0; i < count_of(levels); i++) {
        // A level that a smaller one matches would never be chosen.
        bool useful = levels[i].error > arrlast(chain->levels).error;
        for (uint32_t j = i + 1; j < count_of(levels); j++)
            useful &= levels[j].error > 1.03f * levels[i].error;
        const uint32_t room = MAX_LOD_LEVELS - count_of(chain->levels);
        if (useful && (room > 1 || i + 1 == count_of(levels)) && room > 0)
            add_level(chain, &levels[i]);
        patch_free(&levels[i].patch);
    }
    arrfree(levels);
}

static void number_sources(void *sources, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ((uint32_t *)sources)[i] = i;
}

LodChain lod_chain_start(const Mesh *mesh)
{
    LodChain chain = {0};
    lod_chain_grow(&chain, count_of(mesh->vertices));
    parallel_copy(chain.vertices, mesh->vertices, bytes_of(mesh->vertices));
    parallel_slices(count_of(mesh->vertices), number_sources, chain.sources);
    LodLevel whole = {0};
    arrsetlen(whole.indices, count_of(mesh->indices));
    parallel_copy(whole.indices, mesh->indices, bytes_of(mesh->indices));
    arrput(chain.levels, whole);
    return chain;
}

// A straight limb or a flat sheet needs its vertices only once it bends. So a deforming mesh is
// simplified in a made-up pose, in which every morph target is partly on and every joint shifted.
static vec3s posed_position(const Mesh *mesh, uint32_t vertex, float shift)
{
    vec3s position = mesh->vertices[vertex].position;
    Random random = {0};
    for (size_t target = 0; target < mesh->target_count; target++) {
        const MorphDelta *delta = &mesh_deltas(mesh, vertex)[target];
        position = v3_along(position, delta->position, random_between(&random, 0.5f, 1));
    }
    for (uint32_t i = 0; i < mesh->influence_count; i++) {
        random = (Random){mesh_influences(mesh, vertex)[i].joint};
        for (int axis = 0; axis < 3; axis++)
            position.raw[axis] +=
                mesh_influences(mesh, vertex)[i].weight * random_between(&random, -shift, shift);
    }
    return position;
}

void lod_chain_pose(const LodChain *chain, const Mesh *mesh, const Confines *confines)
{
    for (uint32_t i = 0; mesh_deforms(mesh) && i < count_of(chain->vertices); i++)
        chain->vertices[i].position = posed_position(mesh, i, 0.02f * confines->radius);
}

void lod_chain_unpose(const LodChain *chain, const Mesh *mesh)
{
    for (uint32_t i = 0; mesh_deforms(mesh) && i < count_of(chain->vertices); i++)
        chain->vertices[i].position = mesh->vertices[chain->sources[i]].position;
}

LodChain lod_chain_build(const Mesh *mesh, bool simplify)
{
    LodChain chain = lod_chain_start(mesh);
    const uint32_t index_count = count_of(mesh->indices);
    if (!chain.sources || index_count <= 3 * MAX_UNSIMPLIFIED)
        return chain;
    order_for_cache(chain.levels[0].indices, index_count, count_of(mesh->vertices));
    if (!simplify)
        return chain;

    const Confines confines = confines_of(mesh);
    lod_chain_pose(&chain, mesh, &confines);
    lod_chain_extend(&chain, &confines, !mesh_deforms(mesh));
    lod_chain_unpose(&chain, mesh);
    return chain;
}

void lod_chain_free(LodChain *chain)
{
    for (uint32_t i = 0; i < count_of(chain->levels); i++)
        arrfree(chain->levels[i].indices);
    arrfree(chain->levels);
    arrfree(chain->vertices);
    arrfree(chain->sources);
}
