#include "app/lab/appending.h"
#include "app/lab/cases.h"
#include "app/lab/hiding.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"
#include "base/random.h"
#include "lib/frame.h"
#include "lib/passes/pyramid.h"

// A wall with two pinholes, and boxes of many sizes. Each kind of case is a place for the box.
typedef enum { IN_FRONT, CLEAR, HOLE_AT_CENTER, HOLE_AT_FIRST, HOLE_AT_LAST, HOLE_INSIDE } Kind;
enum { KIND_COUNT = HOLE_INSIDE + 1, EACH = 200, CASES = KIND_COUNT * EACH, LARGEST_BOX = 60 };

static const int32_t HOLES[][2] = {{64, 96}, {101, 67}};
static const float WALL = 0.5f;

static BoxCase make_case(Kind kind, Random *random, const Viewpoint *viewpoint)
{
    const int32_t *hole = HOLES[random_below(random, LENGTH(HOLES))];
    const uint32_t sides[2] = {viewpoint->width, viewpoint->height};
    const uint32_t largest = kind == CLEAR ? 16 : 1 + random_below(random, LARGEST_BOX);
    BoxCase it = {.nearest = kind == IN_FRONT ? 1.5f * WALL : 0.5f * WALL};
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t span = random_below(random, largest);
        const uint32_t before = kind == HOLE_AT_CENTER ? span / 2
                                : kind == HOLE_AT_LAST ? span
                                : kind == HOLE_INSIDE  ? random_below(random, span + 1)
                                                       : 0;
        it.first[axis] = hole[axis] - (int32_t)before;
        if (kind == IN_FRONT || kind == CLEAR) // anywhere in the right third, far from the holes
            it.first[axis] = (int32_t)(sides[axis] - 1 - span - random_below(random, 100));
        it.last[axis] = it.first[axis] + (int32_t)span;
    }
    return it;
}

static bool build_wall(Attempt *attempt, const Viewpoint *viewpoint, Error *error)
{
    Renderer *r = attempt->r;
    if (!target_resize(&r->gpu, r->state->target, viewpoint->width, viewpoint->height, error))
        return false;
    glClearTexImage(r->state->target.depth->name, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &WALL);
    for (size_t i = 0; i < LENGTH(HOLES); i++)
        glClearTexSubImage(r->state->target.depth->name, 0, HOLES[i][0], HOLES[i][1], 0, 1, 1, 1,
                           GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    const View view = frame_view(r, &attempt->settings, viewpoint);
    upload_view(&r->gpu, &view);
    pyramid_resize(&r->gpu, &view, &r->state->pyramid);
    build_pyramid(&r->gpu, &view, r->state->target.depth, &r->state->pyramid);
    return true;
}

// From the number of wrong answers of each kind.
static const char *mistake_of(const uint32_t wrong[KIND_COUNT])
{
    if (wrong[IN_FRONT] == EACH)
        return wrong[CLEAR] == EACH ? "the comparison reversed: with reversed Z, greater is nearer"
                                    : "keeping nothing: even what is in front is hidden";
    if (wrong[CLEAR] == EACH)
        return "keeping everything: the picture is right, and nothing is saved";
    if (wrong[IN_FRONT] > 0)
        return NULL;
    if (wrong[CLEAR] > 0)
        return "reading the wrong texels: pixel p lies under texel p >> level";
    if (wrong[HOLE_AT_FIRST] > 0 && wrong[HOLE_AT_LAST] > 0)
        return wrong[HOLE_AT_CENTER] < wrong[HOLE_AT_FIRST] / 2
                   ? "one sample at the centre of a box that straddles several texels"
                   : "taking the nearest of the texels: one far texel is enough to show the box";
    if (wrong[HOLE_AT_LAST] > 0)
        return "stopping short of box.last, which belongs to the box";
    return wrong[HOLE_AT_FIRST] == 0 ? "a level too fine for the texels that are read: there are "
                                       "gaps between them. Round the level up"
                                     : NULL;
}

static bool explain(const BoxCase *it, Kind kind, Error *error)
{
    return failure(error, "is_hidden is %s for pixels %d,%d to %d,%d, %s",
                   it->hidden ? "true" : "false", it->first[0], it->first[1], it->last[0],
                   it->last[1],
                   kind == IN_FRONT ? "in front of a wall"
                   : kind == CLEAR  ? "behind a wall with no hole near"
                                    : "one of which is seen through a hole in a wall");
}

static bool check_is_hidden(Attempt *attempt, Error *error)
{
    const Viewpoint viewpoint = attempt_viewpoint(attempt, 0);
    BoxCase cases[CASES];
    Random random = {1};
    for (uint32_t i = 0; i < CASES; i++)
        cases[i] = make_case(i / EACH, &random, &viewpoint);
    if (!build_wall(attempt, &viewpoint, error) ||
        !probe(attempt, "labs/is_hidden.comp", cases, CASES, sizeof *cases, error))
        return false;

    uint32_t wrong[KIND_COUNT] = {0};
    bool ok = true;
    for (uint32_t i = 0; i < CASES; i++)
        if (cases[i].hidden != (i / EACH == CLEAR)) {
            wrong[i / EACH]++;
            ok = ok && explain(&cases[i], i / EACH, error);
        }
    if (!ok)
        looks_like(attempt, mistake_of(wrong));
    return ok;
}

static bool check_both(Attempt *attempt, Error *error)
{
    const Appender hold_back = {.shader = "labs/hold_back.comp",
                                .function = "hold_back",
                                .list = attempt->r->lists.held,
                                .items = attempt->r->lists.held,
                                .items_offset = sizeof(GpuList),
                                .item_size = sizeof(uint32_t)};
    return check_is_hidden(attempt, error) && check_appender(attempt, &hold_back, error);
}

const Lab OCCLUSION_LAB = {
    .folder = "11-occlusion",
    .title = "The occlusion test and its two phases",
    .files = {{"occlusion/is_hidden.glsl", "is_hidden", .stub = "return false;"},
              {"occlusion/hold_back.glsl", "hold_back", .stub = ""}},
    .check_alone = check_both,
    .scene = &WALLS,
    .check_camera = check_hiding};
