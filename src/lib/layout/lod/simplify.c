// No one way of simplifying suits every mesh, so each that may apply makes a draft, and the draft
// with the least measured error wins. Every third level is a trial: where the slow collapser wins
// it, the two finer levels try nothing else.
#include <string.h>

#include "base/parallel.h"
#include "lib/layout/lod/draft.h"

#define BORDER_WEIGHT 2.0f // which undoes the discount on the largest gap
#define TILE_BORDER_WEIGHT 16.0f
#define SURPRISE 3.0f // an error this many times the estimate is of a kind that quadrics miss

enum { LEVELS_PER_TRIAL = 3 };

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

typedef enum {
    OPEN,
    SETTLED,   // a quick draft is good enough
    PLAN_LEADS // the slow collapser's draft is the best
} Standing;

typedef struct {
    const Surface *source;
    const SimplifyOptions *options;
    const uint32_t *goals;
    uint32_t count;
    Simplified *results; // per goal: the best so far
    Standing *standings;
    float border_weight;
    Cards cards;
    Move *moves;
    bool trials; // the heat that runs is theirs, not the other levels'
} Contest;

static Draft start_draft(const Surface *source)
{
    const Patch *patch = source->patch;
    Draft draft = {0};
    memcpy(arraddnptr(draft.shape.vertices, count_of(patch->vertices)), patch->vertices,
           bytes_of(patch->vertices));
    memcpy(arraddnptr(draft.shape.indices, count_of(patch->indices)), patch->indices,
           bytes_of(patch->indices));
    drop_collapsed(&draft.shape, source);
    return draft;
}

static bool reaches(const Contest *contest, uint32_t level, const Patch *patch)
{
    const uint32_t count = patch_triangle_count(patch), goal = contest->goals[level];
    const uint32_t surplus = patch_triangle_count(contest->source->patch) - goal;
    return count > 0 && count <= goal + MIN(goal, surplus) / 4;
}

// Halving a smooth surface's triangles doubles its error, so the product compares near misses.
static float demerit(const Simplified *result)
{
    return result->error * (float)patch_triangle_count(&result->patch);
}

static void judge(const Contest *contest, uint32_t level, Draft *draft, bool planned)
{
    const Surface *source = contest->source;
    if (contest->cards.areas)
        draft->least_error =
            cards_baldness(draft, source, &contest->cards, &contest->options->confines);
    dress_draft(draft, source);
    Simplified result = {draft->dressed, measure_draft(draft, source, contest->border_weight)};
    draft->dressed = (Patch){0};
    free(draft->charts);

    Simplified *best = &contest->results[level];
    if (reaches(contest, level, &best->patch) && demerit(best) <= demerit(&result)) {
        patch_free(&result.patch);
    } else {
        patch_free(&best->patch);
        *best = result;
        contest->standings[level] = planned ? PLAN_LEADS : OPEN;
    }
}

// Frees the draft. One that misses its goal counts only as the last resort.
static void enter(const Contest *contest, uint32_t level, Draft *draft, bool planned)
{
    const SimplifyOptions *options = contest->options;
    const uint32_t count = patch_triangle_count(&draft->shape);
    const bool shrank = count > 0 && count < patch_triangle_count(contest->source->patch);
    const bool last_resort = planned && !contest->results[level].patch.indices;
    if (shrank && (reaches(contest, level, &draft->shape) || last_resort)) {
        probe_source(draft, contest->source);
        judge(contest, level, draft, planned);
        if (options->rigid && count < options->fit_below &&
            is_worth_fitting(draft, contest->source)) {
            fit_to_source(draft, contest->source, &options->confines);
            judge(contest, level, draft, planned);
        }
    }
    patch_free(&draft->shape);
    arrfree(draft->probes);
}

static void try_thinning(const Contest *contest, uint32_t level)
{
    const Surface *source = contest->source;
    const uint32_t goal = contest->goals[level];
    Draft draft = start_draft(source);
    uint32_t *survivors =
        cards_thin(&draft, source, &contest->cards, (float)goal / (float)source->tree.count,
                   &contest->options->confines);
    const uint32_t others = goal - MIN(goal, count_of(survivors) / 3);
    Move *moves = plan_moves(&draft.shape, source, others, contest->border_weight);
    make_moves(&draft.shape, source, moves, others);
    for (uint32_t i = 0; i < count_of(survivors); i++)
        arrput(draft.shape.indices, survivors[i]);
    arrfree(moves);
    arrfree(survivors);
    enter(contest, level, &draft, false);
}

// Trials are counted from the last goal.
static uint32_t trial_of(const Contest *contest, uint32_t level)
{
    return level + (contest->count - 1 - level) % LEVELS_PER_TRIAL;
}

static bool in_heat(const Contest *contest, uint32_t level)
{
    return (trial_of(contest, level) == level) == contest->trials;
}

static void try_quick_ways(void *context, uint32_t level)
{
    const Contest *contest = context;
    if (!in_heat(contest, level) || contest->standings[trial_of(contest, level)] == PLAN_LEADS)
        return;
    Draft draft = start_draft(contest->source);
    const float estimate = collapse_edges(&draft.shape, contest->source, contest->goals[level]);
    enter(contest, level, &draft, false);
    if (contest->options->rigid && contest->cards.triangle_count > contest->source->tree.count / 8)
        try_thinning(contest, level);

    const Simplified *best = &contest->results[level];
    const float expected = error_after(0, SURPRISE * estimate, &contest->options->confines);
    if (!contest->options->thorough && best->patch.indices && best->error <= expected)
        contest->standings[level] = SETTLED;
}

static bool needs_plan(const Contest *contest, uint32_t level)
{
    return in_heat(contest, level) && contest->standings[level] != SETTLED;
}

static void try_planned_moves(void *context, uint32_t level)
{
    const Contest *contest = context;
    if (!needs_plan(contest, level))
        return;
    Draft draft = start_draft(contest->source);
    make_moves(&draft.shape, contest->source, contest->moves, contest->goals[level]);
    enter(contest, level, &draft, true);
}

static void run_heat(Contest *contest, bool trials)
{
    contest->trials = trials;
    parallel_for(contest->count, try_quick_ways, contest);
    for (uint32_t level = 0; level < contest->count && !contest->moves; level++) {
        if (!needs_plan(contest, level))
            continue;
        Draft draft = start_draft(contest->source);
        contest->moves = plan_moves(&draft.shape, contest->source,
                                    contest->goals[contest->count - 1], contest->border_weight);
        patch_free(&draft.shape);
        break;
    }
    if (contest->moves)
        parallel_for(contest->count, try_planned_moves, contest);
}

void simplify_surface(const Surface *source, const SimplifyOptions *options, const uint32_t *goals,
                      uint32_t count, Simplified *results)
{
    memset(results, 0, count * sizeof *results);
    Contest contest = {
        .source = source,
        .options = options,
        .goals = goals,
        .count = count,
        .results = results,
        .standings = allocate(count, sizeof(Standing)),
        .border_weight = options->tile ? TILE_BORDER_WEIGHT : BORDER_WEIGHT,
        .cards = cards_find(source),
    };
    run_heat(&contest, true);
    run_heat(&contest, false);
    arrfree(contest.moves);
    free(contest.cards.areas);
    free(contest.standings);
}
