#include "app/lab/labs/labs.h"
#include "app/lab/mistakes.h"
#include "app/lab/scenes.h"

enum { EVERYTHING = 1, NOTHING, NO_RADIUS, FAR_SIDE, DEPTH, SQUARES_ADDED, UNSQUARED, RANGE_COUNT };

static const char *const RANGE_MISTAKES[RANGE_COUNT] = {
    [EVERYTHING] = "in_range keeping everything",
    [NOTHING] = "in_range keeping nothing",
    [NO_RADIUS] = "a distance test that ignores the radius: large objects pop in late",
    [FAR_SIDE] = "measuring to the sphere's far side: its near side counts",
    [DEPTH] = "depth along the view in place of distance: objects would pop as the camera turns",
    [SQUARES_ADDED] = "adding the squares: (d + r) squared is not d squared + r squared",
    [UNSQUARED] = "comparing a squared distance with a plain one",
};

static uint32_t answer_range(const Question *question, uint32_t mistake)
{
    const float limit = question->view->max_distance, radius = question->sphere.radius;
    const float distance = glms_vec3_norm(question->sphere.center);
    const bool answers[RANGE_COUNT] = {
        [NO_MISTAKE] = reference_in_range(question->view, question->sphere),
        [EVERYTHING] = true,
        [NO_RADIUS] = distance <= limit,
        [FAR_SIDE] = distance + radius <= limit,
        [DEPTH] = glms_vec3_dot(question->view->forward, question->sphere.center) - radius <= limit,
        [SQUARES_ADDED] = distance <= hypotf(limit, radius),
        [UNSQUARED] = distance * distance <= limit + radius,
    };
    return reference_in_frustum(question->view, question->sphere) ? answers[mistake] : ANY_ANSWER;
}

static void explain_range(const Question *question, uint32_t given, Error *error)
{
    error_set(error, "in_range is %s for a sphere of radius %.3g at %.4g, with max_distance %.4g",
              given ? "true" : "false", (double)question->sphere.radius,
              (double)glms_vec3_norm(question->sphere.center),
              (double)question->view->max_distance);
}

enum { FINEST = 1, COARSEST, NO_SCALE, LEVEL, ONE_COARSER, FIRST_FIT, LOD_COUNT };

static const char *const LOD_MISTAKES[LOD_COUNT] = {
    [FINEST] = "always the finest level: the picture is right, and nothing is saved",
    [COARSEST] = "always the coarsest level",
    [NO_SCALE] = "an error that is not scaled: an object twice the size strays twice as far",
    [LEVEL] = "returning the level: the batch is model.first_batch + level",
    [ONE_COARSER] = "returning the first level that is too coarse, not the one before it",
    [FIRST_FIT] = "stopping at the first level that is good enough, not the coarsest",
};

static uint32_t answer_lod(const Question *question, uint32_t mistake)
{
    const GpuModel *model = &question->layout->models[question->object->model];
    if (reference_cull(question->layout, question->view, question->object).fate != KEPT)
        return ANY_ANSWER;
    GpuObject object = *question->object;
    object.scale = mistake == NO_SCALE ? 1 : object.scale;
    const uint32_t batch =
        reference_batch(question->layout, question->view, &object, question->sphere);
    const uint32_t last = model->first_batch + model->lod_count - 1;
    const uint32_t answers[LOD_COUNT] = {
        [NO_MISTAKE] = batch,
        [FINEST] = model->first_batch,
        [COARSEST] = last,
        [NO_SCALE] = batch,
        [LEVEL] = batch - model->first_batch,
        [ONE_COARSER] = MIN(batch + 1, last),
        [FIRST_FIT] = MIN(batch, model->first_batch + 1),
    };
    return answers[mistake];
}

static void explain_lod(const Question *question, uint32_t given, Error *error)
{
    const GpuModel *model = &question->layout->models[question->object->model];
    error_set(error, "choose_batch is %u, not %u, at scale %.3g; the model's batches are %u to %u",
              given, answer_lod(question, NO_MISTAKE), (double)question->object->scale,
              model->first_batch, model->first_batch + model->lod_count - 1);
}

bool check_distance_and_lod(Attempt *attempt, Error *error)
{
    const Quiz range = {"labs/distance.comp", answer_range, RANGE_MISTAKES, RANGE_COUNT,
                        explain_range};
    const Quiz lod = {"labs/lod.comp", answer_lod, LOD_MISTAKES, LOD_COUNT, explain_lod};
    return run_quiz(attempt, &range, error) && run_quiz(attempt, &lod, error);
}

const Lab DISTANCE_LAB = {.folder = "04-distance-lod",
                          .title = "Distance culling and the choice of LOD",
                          .files = {DISTANCE_FILE, LOD_FILE},
                          .check_alone = check_distance_and_lod,
                          .scene = &BOULDERS,
                          .check_camera = check_lists_of_camera};
