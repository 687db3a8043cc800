// A right test may be looser than ours. So a cluster must be kept if the exact test keeps it, must
// be dropped if even the usual loose test drops it, and between the two is not asked about.
#include "app/lab/cases.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"
#include "app/verify/pictures.h"
#include "base/random.h"

enum { CASES = 1000 };

static const float MARGIN = 0.01f; // of a cosine

enum {
    RIGHT,
    EVERYTHING,
    NOTHING,
    NO_RADIUS,
    NO_WIDTH,
    TOWARDS,
    INVERTED,
    NOT_UNIT,
    MISTAKE_COUNT
};

static const char *const MISTAKES[MISTAKE_COUNT] = {
    [EVERYTHING] = "keeping everything: the picture is right, and nothing is saved",
    [NOTHING] = "keeping nothing",
    [NO_RADIUS] = "ignoring the radius: the eye sees the cluster's edge from another direction",
    [NO_WIDTH] = "testing only the axis: some normals lean towards the eye",
    [TOWARDS] = "the wrong sign: to_center runs from the eye, so a back's normal points along it",
    [INVERTED] = "true and false the wrong way round: true drops the cluster",
    [NOT_UNIT] = "taking dot(to_center, axis) for a cosine: to_center is not of unit length",
};

// Positive if the cluster faces away, by the exact test or by the loose one.
static float margin_of(ConeCase it, bool loose)
{
    const float distance = glms_vec3_norm(it.to_center);
    const float cosine = glm_clamp(glms_vec3_dot(it.to_center, it.axis) / distance, -1, 1);
    if (it.cutoff >= 1)
        return -1;
    return (loose ? cosine - it.cutoff : cosf(acosf(cosine) + asinf(it.cutoff))) -
           it.radius / distance;
}

static bool answer(ConeCase it, int mistake, bool loose)
{
    if (mistake == EVERYTHING || mistake == NOTHING)
        return mistake == NOTHING;
    if (mistake == NOT_UNIT)
        return it.cutoff < 1 &&
               glms_vec3_dot(it.to_center, it.axis) > it.cutoff + (loose ? it.radius : 0);
    it.radius = mistake == NO_RADIUS ? 0 : it.radius;
    it.cutoff = mistake == NO_WIDTH && (it.cutoff < 1 || loose) ? 0 : it.cutoff;
    it.axis = mistake == TOWARDS ? glms_vec3_negate(it.axis) : it.axis;
    return (margin_of(it, loose) > 0) != (mistake == INVERTED);
}

static vec3s random_direction(Random *random)
{
    vec3s direction;
    for (int i = 0; i < 3; i++)
        direction.raw[i] = random_between(random, -1, 1);
    return glms_vec3_normalize(direction);
}

static ConeCase make_case(Random *random)
{
    ConeCase it = {0};
    do {
        const float distance = powf(10, random_between(random, -1, 2));
        it.to_center = glms_vec3_scale(random_direction(random), distance);
        it.radius = distance * powf(10, random_between(random, -2, 0.1f));
        it.axis = random_direction(random);
        it.cutoff = random_below(random, 10) ? random_between(random, 0, 0.95f) : 2;
    } while (margin_of(it, false) > -MARGIN && margin_of(it, true) < MARGIN);
    return it;
}

static uint32_t count_unlike(const ConeCase *cases, int mistake, bool loose)
{
    uint32_t unlike = 0;
    for (uint32_t i = 0; i < CASES; i++)
        unlike += cases[i].faces_away != answer(cases[i], mistake, loose);
    return unlike;
}

static const char *mistake_in(const ConeCase *cases)
{
    uint32_t fewest = count_unlike(cases, RIGHT, false) / 3 + 1;
    int best = RIGHT;
    for (int mistake = RIGHT + 1; mistake < MISTAKE_COUNT; mistake++) {
        const uint32_t exact = count_unlike(cases, mistake, false);
        const uint32_t unlike = MIN(exact, count_unlike(cases, mistake, true));
        best = unlike < fewest ? mistake : best;
        fewest = MIN(fewest, unlike);
    }
    return MISTAKES[best];
}

static bool explain(const ConeCase *it, Error *error)
{
    const float distance = glms_vec3_norm(it->to_center);
    return failure(error,
                   "cone_faces_away is %s for a sphere of radius %.3g at %.3g, with theta %.0f "
                   "degrees and cutoff %.2f; %s",
                   it->faces_away ? "true" : "false", (double)it->radius, (double)distance,
                   (double)glm_deg(glms_vec3_angle(it->to_center, it->axis)), (double)it->cutoff,
                   it->faces_away ? "a triangle may face the eye" : "all of it faces well away");
}

static bool check_cone(Attempt *attempt, Error *error)
{
    ConeCase cases[CASES];
    Random random = {1};
    for (uint32_t i = 0; i < CASES; i++)
        cases[i] = make_case(&random);
    if (!probe(attempt, "labs/cone.comp", cases, CASES, sizeof *cases, error))
        return false;
    for (uint32_t i = 0; i < CASES; i++)
        if (cases[i].faces_away != answer(cases[i], RIGHT, false)) {
            looks_like(attempt, mistake_in(cases));
            return explain(&cases[i], error);
        }
    return true;
}

static bool check_no_holes(Attempt *attempt, Error *error)
{
    return check_picture(attempt->setup->loaded, &attempt->settings, &attempt->viewpoint,
                         &(PictureTally){0}, error);
}

const Lab CONE_LAB = {.folder = "13-cone",
                      .title = "The cone test",
                      .files = {{"clusters/cone.glsl", "cone_faces_away", .stub = "return false;"}},
                      .check_alone = check_cone,
                      .scene = &GLOBES,
                      .check_camera = check_no_holes};
