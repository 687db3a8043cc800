#include "app/lab/hiding.h"

#include "app/verify/pictures.h"
#include "lib/frame.h"
#include "lib/layout/reference.h"

static const float DEPTH_MARGIN = 1.02f;

// From the top left, both ends included.
typedef struct {
    int32_t first[2], last[2];
} PixelBox;

// All that any sensible test may read for this box: 2 x 2 texels of a level too coarse by one.
static PixelBox widest_reach(PixelBox box, uint32_t width, uint32_t height)
{
    const int32_t size = 1 + MAX(box.last[0] - box.first[0], box.last[1] - box.first[1]);
    const int32_t ends[2] = {(int32_t)width - 1, (int32_t)height - 1};
    for (int axis = 0; axis < 2; axis++) {
        box.first[axis] = MAX(box.first[axis] - 4 * size, 0);
        box.last[axis] = MIN(box.last[axis] + 4 * size, ends[axis]);
    }
    return box;
}

static bool all_nearer(const float *depth, uint32_t width, PixelBox box, float nearest)
{
    for (int32_t y = box.first[1]; y <= box.last[1]; y++)
        for (int32_t x = box.first[0]; x <= box.last[0]; x++)
            if (depth[(size_t)y * width + (size_t)x] <= nearest)
                return false;
    return true;
}

// Projects a cube around the sphere. False unless all of it is on the screen.
static bool project(const GpuView *view, Sphere sphere, PixelBox *pixels, float *nearest)
{
    Box box = box_empty();
    for (int i = 0; i < 8; i++) {
        const vec3s side = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        const vec4s clip = glms_mat4_mulv(
            view->to_clip, glms_vec4(v3_along(sphere.center, side, sphere.radius), 1));
        if (fmaxf(fabsf(clip.x), fabsf(clip.y)) >= clip.w)
            return false;
        box = box_with(box, glms_vec3_divs(v3(clip.x, -clip.y, clip.z), clip.w));
    }
    for (int axis = 0; axis < 2; axis++) {
        pixels->first[axis] = (int32_t)((box.low.raw[axis] + 1) / 2 * view->size.raw[axis]);
        pixels->last[axis] = (int32_t)((box.high.raw[axis] + 1) / 2 * view->size.raw[axis]);
    }
    *nearest = box.high.z;
    return true;
}

typedef struct {
    Renderer *renderer;
    uint32_t *objects;
} Drawn;

static void note_drawn(void *observer, const View *view, Commands commands)
{
    (void)view;
    Drawn *drawn = observer;
    Renderer *r = drawn->renderer;
    GpuCounters counters;
    buffer_read(&r->gpu, commands.counters, 0, sizeof counters, &counters);
    const uint32_t count = MIN(counters.visible_count, count_of(r->layout->objects));
    if (count > 0)
        buffer_read(&r->gpu, commands.visible, 0, count * sizeof(uint32_t),
                    arraddnptr(drawn->objects, count));
}

static bool check_drawn(Attempt *attempt, const uint32_t *drawn, Error *error)
{
    Renderer *r = attempt->r;
    const uint32_t width = attempt->viewpoint.width, height = attempt->viewpoint.height;
    const View view = frame_view(r, &attempt->settings, &attempt->viewpoint);
    float *depth = renderer_read_depth(r);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_of(drawn); i++) {
        if (drawn[i] >= count_of(r->layout->objects))
            continue; // the check of the lists names it
        const Sphere sphere = reference_sphere(r->layout, &view.gpu, &r->layout->objects[drawn[i]]);
        PixelBox box;
        float nearest;
        if (!project(&view.gpu, sphere, &box, &nearest))
            continue;
        const PixelBox reach = widest_reach(box, width, height);
        if (all_nearer(depth, width, reach, nearest * DEPTH_MARGIN))
            ok =
                failure(error, "object %u is drawn, though it is hidden with a margin of %d pixels",
                        r->layout->scene_objects[drawn[i]],
                        MAX(box.first[0] - reach.first[0], reach.last[0] - box.last[0]));
    }
    free(depth);
    return ok;
}

// The picture is checked with the pyramid of the camera before, so the second phase has work.
bool check_hiding(Attempt *attempt, Error *error)
{
    Renderer *r = attempt->r;
    if (!check_picture(attempt->setup->loaded, &attempt->settings, &attempt->viewpoint,
                       &(PictureTally){0}, error))
        return false;
    Drawn drawn = {.renderer = r};
    r->observer = (Observer){note_drawn, &drawn};
    const bool ok = frame_draw(r, &attempt->settings, &attempt->viewpoint, error) &&
                    check_drawn(attempt, drawn.objects, error);
    r->observer = (Observer){0};
    arrfree(drawn.objects);
    return ok && check_lists_of_camera(attempt, error);
}
