#include "lib/layout/cascades.h"

#include <float.h>

#include "lib/layout/view.h"

enum {
    GROWTH = 3, // from one slice's end to the next
    MARGIN = 4, // texels for the snap, the filter and the lift off the surface
    SMALLEST_MAP = 256,
    LARGEST_MAP = 2048,
    MOST_CASTERS = 250000, // in a larger scene, shadows end before the scene does
};

typedef struct {
    float near, far;
} Slice;

Ball cascades_scene_ball(const Layout *layout)
{
    const Box bounds = layout->subject.bounds;
    Ball ball = {.center = box_center(bounds)};
    if (layout->subject.strays > 0) // some group holds them
        return (Ball){ball.center, 1.1f * glms_vec3_norm(box_extent(bounds))};
    for (uint32_t i = 0; i < count_of(layout->groups); i++) {
        const GpuGroup *group = &layout->groups[i];
        ball.radius =
            fmaxf(ball.radius, glms_vec3_distance(group->center, ball.center) + group->radius);
    }
    return ball;
}

// The depth at which shadows end: where the scene does, or the haze takes over.
static float shadow_reach(const Layout *layout, Ball scene)
{
    const float objects = (float)count_of(layout->objects);
    const float haze_distance = layout->scene->weather.haze_distance;
    const float across = 2 * scene.radius * fminf(sqrtf(MOST_CASTERS / objects), 1);
    return haze_distance > 0 ? fminf(across, 0.8f * haze_distance) : across;
}

CascadeRequest cascades_request(const Layout *layout, Ball scene, const Camera *camera,
                                uint32_t width, uint32_t height, float lod_error)
{
    const uint32_t texels = MAX(width, 2 * height); // one for each pixel at the far end of a slice
    return (CascadeRequest){
        .camera = *camera,
        .aspect = (float)width / (float)height,
        .sun = layout->scene->weather.sun,
        .scene = scene,
        .reach = shadow_reach(layout, scene),
        .size = MIN((texels + SMALLEST_MAP - 1) / SMALLEST_MAP * SMALLEST_MAP, LARGEST_MAP),
        .lod_error = 2 * fminf(lod_error, 1)};
}

// The centre is on the axis, as far from the near corners as from the far ones if it can be.
static Ball ball_round(const CascadeRequest *request, Slice slice)
{
    const Camera *camera = &request->camera;
    const float diagonal = hypotf(1, request->aspect), length = slice.far - slice.near;
    const float near_rim = diagonal * camera_half_height(camera, slice.near);
    const float far_rim = diagonal * camera_half_height(camera, slice.far);
    const float back = fmaxf(length - (far_rim - near_rim) / length * (far_rim + near_rim), 0) / 2;
    return (Ball){v3_along(camera->eye, camera->forward, slice.far - back), hypotf(far_rim, back)};
}

// In doubles, since the point may be many texels from the origin.
static vec3s snapped(vec3s point, vec3s axis, float texel)
{
    double along = 0;
    for (int i = 0; i < 3; i++)
        along += (double)point.raw[i] * (double)axis.raw[i];
    return v3_along(point, axis, -(float)remainder(along, (double)texel));
}

// In the map's axes, from its centre.
static Box slice_box(const CascadeRequest *request, Slice slice, const Camera *map)
{
    const Camera *camera = &request->camera;
    Box box = box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const float depth = corner & 4 ? slice.far : slice.near,
                    up = camera_half_height(camera, depth);
        vec3s point = v3_along(glms_vec3_sub(camera->eye, map->eye), camera->forward, depth);
        point = v3_along(point, camera->up, corner & 2 ? up : -up);
        point = v3_along(point, camera_right(camera), request->aspect * (corner & 1 ? up : -up));
        box = box_with(box, v3(glms_vec3_dot(point, camera_right(map)),
                               glms_vec3_dot(point, map->up), glms_vec3_dot(point, request->sun)));
    }
    return box;
}

// The slice fills only part of its map: the rest is neither culled for, cleared nor drawn.
static void narrow_to_box(Cascade *cascade, Box box, float half_size, float texel)
{
    box.low = glms_vec3_clamp(glms_vec3_subs(box.low, MARGIN * texel), -half_size, half_size);
    box.high = glms_vec3_clamp(glms_vec3_adds(box.high, MARGIN * texel), -half_size, half_size);
    for (size_t axis = 0; axis < 2; axis++) {
        cascade->view.planes[2 * axis].w = -box.low.raw[axis];
        cascade->view.planes[2 * axis + 1].w = box.high.raw[axis];
        cascade->box[axis] = (int32_t)floorf((box.low.raw[axis] + half_size) / texel);
        cascade->box[axis + 2] =
            (int32_t)ceilf((box.high.raw[axis] + half_size) / texel) - cascade->box[axis];
    }
    cascade->view.planes[4].w = INFINITY; // casters nearer the sun are clamped onto the map
    cascade->view.planes[5].w = -box.low.z;
}

static void add_cascade(Cascades *cascades, const CascadeRequest *request, Slice slice, Ball ball)
{
    const float texel = 2 * ball.radius / (float)(request->size - 2 * MARGIN);
    const float half_size = texel * (float)request->size / 2;
    Camera map = camera_looking_at(request->sun, v3(0, 0, 0), 0, -half_size);
    map.far = map.half_height = half_size;
    const vec3s axes[] = {camera_right(&map), map.up, request->sun};
    map.eye = ball.center;
    for (int axis = 0; axis < 3; axis++)
        map.eye = snapped(map.eye, axes[axis], texel);

    GpuShadows *gpu = &cascades->gpu;
    Cascade *cascade = &cascades->cascades[gpu->count];
    cascade->view = view_pack(&(ViewDescription){.camera = map,
                                                 .width = request->size,
                                                 .height = request->size,
                                                 .lod_error = request->lod_error});
    narrow_to_box(cascade, slice_box(request, slice, &map), half_size, texel);

    vec4s *fit = &gpu->cascades[gpu->count];
    fit->w = 1 / (2 * half_size);
    for (int axis = 0; axis < 3; axis++) {
        gpu->axes[axis] = glms_vec4(axes[axis], 0);
        fit->raw[axis] =
            0.5f + fit->w * glms_vec3_dot(axes[axis], glms_vec3_sub(request->camera.eye, map.eye));
    }
    gpu->count++;
}

Cascades cascades_fit(const CascadeRequest *request)
{
    const Camera *camera = &request->camera;
    const Ball scene = request->scene;
    const float scene_depth =
        glms_vec3_dot(camera->forward, glms_vec3_sub(scene.center, camera->eye));
    Cascades cascades = {
        .gpu = {.ends = glms_vec4_fill(FLT_MAX), .texel = 1 / (float)request->size},
        .size = request->size};
    if (!(scene.radius > 0 && isfinite(scene.radius)))
        return cascades;

    Slice slice = {0, request->reach * powf(GROWTH, 1 - MAX_CASCADES)};
    for (int i = 0; i < MAX_CASCADES && slice.near < scene_depth + scene.radius; i++) {
        const Ball ball = ball_round(request, slice);
        // A map nearly as large as the scene may as well hold all of it, at any depth. So may the
        // first, if the scene is seen from well outside.
        if (ball.radius > 0.6f * scene.radius ||
            (camera->fov > 0 && scene_depth > 1.25f * scene.radius)) {
            add_cascade(&cascades, request, (Slice){slice.near, scene_depth + scene.radius}, scene);
            break;
        }
        if (slice.far > scene_depth - scene.radius) {
            cascades.gpu.ends.raw[cascades.gpu.count] = slice.far;
            add_cascade(&cascades, request, slice, ball);
        }
        slice = (Slice){slice.far * (1 - CASCADE_FADE), slice.far * GROWTH};
    }
    return cascades;
}
