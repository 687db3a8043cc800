#include "app/lab/labs/labs.h"
#include "app/lab/mistakes.h"
#include "app/lab/scenes.h"

enum {
    EVERYTHING = 1,
    NOTHING,
    NO_RADIUS,
    WHOLLY_INSIDE,
    FOUR_PLANES,
    FIVE_PLANES,
    ONE_PLANE,
    NO_OFFSET,
    OFFSET_SUBTRACTED,
    EYE_SUBTRACTED,
    OUTWARD,
    INVERTED,
    MISTAKE_COUNT
};

static const char *const MISTAKES[MISTAKE_COUNT] = {
    [EVERYTHING] = "keeping everything: the picture is right, and nothing is saved",
    [NOTHING] = "keeping nothing",
    [NO_RADIUS] = "testing only the centre: a sphere reaches `radius` further",
    [WHOLLY_INSIDE] = "the wrong sign on the radius: only spheres wholly inside are kept",
    [FOUR_PLANES] = "testing only the four side planes: there are also a near and a far one",
    [FIVE_PLANES] = "leaving out the last plane, the far one",
    [ONE_PLANE] = "returning at the first plane: true is only known after all six",
    [NO_OFFSET] = "leaving out the plane's offset, w",
    [OFFSET_SUBTRACTED] = "subtracting the plane's offset: here it is added",
    [EYE_SUBTRACTED] = "subtracting view.eye: the centre is relative to the eye already",
    [OUTWARD] = "taking the normals to point outwards: they point inwards",
    [INVERTED] = "true and false the wrong way round: true keeps the object",
};

static uint32_t answer(const Question *question, uint32_t mistake)
{
    if (mistake == EVERYTHING || mistake == NOTHING)
        return mistake == EVERYTHING;
    GpuView view = *question->view;
    Sphere sphere = question->sphere;
    sphere.radius *= mistake == NO_RADIUS ? 0.0f : mistake == WHOLLY_INSIDE ? -1.0f : 1.0f;
    if (mistake == EYE_SUBTRACTED)
        sphere.center = glms_vec3_sub(sphere.center, view.eye);
    const int planes = mistake == ONE_PLANE     ? 1
                       : mistake == FOUR_PLANES ? 4
                       : mistake == FIVE_PLANES ? 5
                                                : 6;
    for (int i = 0; i < 6; i++) {
        vec4s *plane = &view.planes[i];
        if (i >= planes)
            plane->w = INFINITY;
        else if (mistake == NO_OFFSET || mistake == OFFSET_SUBTRACTED)
            plane->w = mistake == NO_OFFSET ? 0 : -plane->w;
        else if (mistake == OUTWARD)
            *plane = glms_vec4_negate(*plane);
    }
    return reference_in_frustum(&view, sphere) != (mistake == INVERTED);
}

static void explain(const Question *question, uint32_t given, Error *error)
{
    const float margin = reference_margins(question->view, question->sphere).frustum;
    error_set(error, "in_frustum is %s for a sphere of radius %.3g that %s by %.3g",
              given ? "true" : "false", (double)question->sphere.radius,
              given ? "misses the frustum" : "reaches into the frustum", (double)fabsf(margin));
}

bool check_frustum(Attempt *attempt, Error *error)
{
    return run_quiz(attempt, &(Quiz){"labs/frustum.comp", answer, MISTAKES, MISTAKE_COUNT, explain},
                    error);
}

const Lab FRUSTUM_LAB = {.folder = "03-frustum",
                         .title = "Frustum culling",
                         .in_class = true,
                         .files = {FRUSTUM_FILE},
                         .check_alone = check_frustum,
                         .scene = &FIELD,
                         .check_camera = check_lists_of_camera};
