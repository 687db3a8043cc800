// No one way of simplifying suits every mesh, so each that may apply makes a draft, and the draft
// with the least measured error wins.
#include <string.h>

#include "layout/lod/draft.h"

#define BORDER_WEIGHT 2.0f // which undoes the discount on the largest gap
#define TILE_BORDER_WEIGHT 16.0f

Confines confines_of(const Vertex *vertices, const uint32_t *indices, uint32_t index_count)
{
    Confines confines = {.box = box_empty()};
    for (uint32_t i = 0; i < index_count; i++)
        confines.box = box_with(confines.box, vertices[indices[i]].position);
    const vec3s center = box_center(confines.box);
    float farthest = 0;
    for (uint32_t i = 0; i < index_count; i++)
        farthest = glm_max(farthest, glms_vec3_distance2(center, vertices[indices[i]].position));
    confines.radius = sqrtf(farthest);
    return confines;
}

vec3s confine(const Confines *confines, vec3s position)
{
    const vec3s center = box_center(confines->box);
    const float distance = glms_vec3_distance(position, center), limit = 0.999f * confines->radius;
    if (distance > limit)
        position = glms_vec3_lerp(center, position, limit / distance);
    return glms_vec3_minv(glms_vec3_maxv(position, confines->box.low), confines->box.high);
}

// Two steps seldom err most in the same place, so the smaller error counts half.
float error_after(float source_error, float step_error, const Confines *confines)
{
    const float rounding = fmaxf(2e-6f * confines->radius, FLT_MIN);
    const float sum = fmaxf(source_error, step_error) + 0.5f * fminf(source_error, step_error);
    return fminf(fmaxf(sum, rounding), FLT_MAX / 4);
}

typedef struct {
    const Surface *source;
    const SimplifyGoal *goal;
    Cards cards;
    Simplified best;
} Contest;

static Draft start_draft(const Surface *source)
{
    const Patch *patch = source->patch;
    Draft draft = {0};
    memcpy(arraddnptr(draft.shape.vertices, count_of(patch->vertices)), patch->vertices,
           bytes_of(patch->vertices));
    memcpy(arraddnptr(draft.shape.indices, count_of(patch->indices)), patch->indices,
           bytes_of(patch->indices));
    return draft;
}

static bool reaches(const Contest *contest, const Patch *patch)
{
    const uint32_t count = patch_triangle_count(patch), wanted = contest->goal->triangles;
    const uint32_t surplus = patch_triangle_count(contest->source->patch) - wanted;
    return count > 0 && count <= wanted + MIN(wanted, surplus) / 4;
}

// Halving a smooth surface's triangles doubles its error, so the product compares near misses.
static bool is_better(const Contest *contest, const Simplified *result)
{
    const Simplified *best = &contest->best;
    if (!reaches(contest, &best->patch))
        return true;
    return result->error * (float)patch_triangle_count(&result->patch) <
           best->error * (float)patch_triangle_count(&best->patch);
}

static void judge(Contest *contest, Draft *draft)
{
    const SimplifyGoal *goal = contest->goal;
    if (contest->cards.areas)
        draft->least_error =
            cards_baldness(draft, contest->source, &contest->cards, &goal->confines);
    dress_draft(draft, contest->source);
    Simplified result = {
        draft->dressed,
        measure_draft(draft, contest->source, goal->tile ? TILE_BORDER_WEIGHT : BORDER_WEIGHT)};
    if (is_better(contest, &result)) {
        patch_free(&contest->best.patch);
        contest->best = result;
    } else {
        patch_free(&result.patch);
    }
    draft->dressed = (Patch){0};
    free(draft->charts);
}

// Frees the draft.
static void enter(Contest *contest, Draft *draft, bool last_resort)
{
    const uint32_t count = patch_triangle_count(&draft->shape);
    const bool shrank = count > 0 && count < patch_triangle_count(contest->source->patch);
    if (reaches(contest, &draft->shape) || (last_resort && shrank)) {
        probe_source(draft, contest->source);
        judge(contest, draft);
        if (contest->goal->fit && contest->goal->rigid) {
            fit_to_source(draft, contest->source, &contest->goal->confines);
            judge(contest, draft);
        }
    }
    patch_free(&draft->shape);
    arrfree(draft->probes);
}

static void try_collapsing(Contest *contest, CollapseRules rules)
{
    Draft draft = start_draft(contest->source);
    collapse_edges(&draft, contest->source, contest->goal->triangles, rules);
    enter(contest, &draft, false);
}

static void try_thinning(Contest *contest)
{
    const Surface *source = contest->source;
    Draft draft = start_draft(source);
    uint32_t *survivors = cards_thin(&draft, source, &contest->cards, contest->goal);
    const uint32_t wanted = contest->goal->triangles;
    const uint32_t others = wanted - MIN(wanted, count_of(survivors) / 3);
    collapse_edges(&draft, source, others, (CollapseRules){0});
    collapse_short_edges(&draft, source, others);
    for (uint32_t i = 0; i < count_of(survivors); i++)
        arrput(draft.shape.indices, survivors[i]);
    arrfree(survivors);
    enter(contest, &draft, false);
}

// Short of its goal, meshoptimizer has taken every collapse that it had, however bad. So it gets
// only the first part of the way.
static void try_forcing(Contest *contest)
{
    const uint32_t count = patch_triangle_count(contest->source->patch);
    Draft draft = start_draft(contest->source);
    collapse_edges(&draft, contest->source, count, (CollapseRules){0});
    collapse_short_edges(&draft, contest->source, contest->goal->triangles);
    enter(contest, &draft, true);
}

Simplified simplify_surface(const Surface *source, const SimplifyGoal *goal)
{
    Contest contest = {.source = source, .goal = goal, .cards = cards_find(source)};
    if (goal->tile)
        try_collapsing(&contest, (CollapseRules){.keep_border = true});
    if (source->has_seams)
        try_collapsing(&contest, (CollapseRules){.keep_seams = true});
    if (contest.cards.areas && goal->rigid)
        try_thinning(&contest);
    try_collapsing(&contest, (CollapseRules){0});
    if (!contest.best.patch.indices)
        try_forcing(&contest);
    free(contest.cards.areas);
    return contest.best;
}
