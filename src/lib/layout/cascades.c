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

// No point of the box that is in view has a lesser depth. A corner of the picture has the least.
static float nearest_depth(const Camera *camera, float aspect, Box box)
{
    if (camera->fov == 0 || box_is_empty(box))
        return 0;
    const vec3s point = glms_vec3_minv(glms_vec3_maxv(camera->eye, box.low), box.high);
    return glms_vec3_distance(camera->eye, point) /
           hypotf(1, hypotf(1, aspect) * camera_half_height(camera, 1));
}

CascadeRequest cascades_request(const Layout *layout, Ball scene, const Camera *camera,
                                uint32_t width, uint32_t height, float lod_error,
                                uint32_t subpixel_bits)
{
    const uint32_t texels = MAX(width, 2 * height); // one for each pixel at the far end of a slice
    return (CascadeRequest){
        .camera = *camera,
        .aspect = (float)width / (float)height,
        .sun = layout->scene->weather.sun,
        .scene = scene,
        .nearest = nearest_depth(camera, (float)width / (float)height, layout->bounds),
        .reach = shadow_reach(layout, scene),
        .size = MIN((texels + SMALLEST_MAP - 1) / SMALLEST_MAP * SMALLEST_MAP, LARGEST_MAP),
        .lod_error = 2 * fminf(lod_error, 1),
        .subpixel_bits = subpixel_bits};
}

// Round the view from the eye to the depth `end`, so that a slice can stand in for any nearer one.
// The centre is on the axis, as far from the near corners as from the far ones if it can be.
static Ball ball_round(const CascadeRequest *request, float end)
{
    const Camera *camera = &request->camera;
    const float diagonal = hypotf(1, request->aspect);
    const float near_rim = diagonal * camera_half_height(camera, 0);
    const float far_rim = diagonal * camera_half_height(camera, end);
    const float back = fmaxf(end - (far_rim - near_rim) / end * (far_rim + near_rim), 0) / 2;
    return (Ball){v3_along(camera->eye, camera->forward, end - back), hypotf(far_rim, back)};
}

// In doubles, since the point may be many texels from the origin.
static vec3s snapped(vec3s point, vec3s axis, float texel)
{
    double along = 0;
    for (int i = 0; i < 3; i++)
        along += (double)point.raw[i] * (double)axis.raw[i];
    return v3_along(point, axis, -(float)remainder(along, (double)texel));
}

static void add_slice(Slices *slices, const CascadeRequest *request, Ball ball, float end)
{
    const float texel = 2 * ball.radius / (float)(request->size - 2 * MARGIN);
    const float half_size = texel * (float)request->size / 2;
    Camera map = camera_looking_at(request->sun, v3(0, 0, 0), 0, -half_size);
    map.far = map.half_height = half_size;
    const vec3s axes[] = {camera_right(&map), map.up, request->sun};
    map.eye = ball.center;
    for (int axis = 0; axis < 3; axis++)
        map.eye = snapped(map.eye, axes[axis], texel);

    GpuSlice *slice = &slices->slices[slices->count];
    slice->view = view_pack(&(ViewDescription){.camera = map,
                                               .width = request->size,
                                               .height = request->size,
                                               .lod_error = request->lod_error,
                                               .subpixel_bits = request->subpixel_bits});
    slice->view.planes[4].w = INFINITY; // casters nearer the sun are clamped onto the map
    slice->view.tiers = TIERS_CASTING;
    slice->cascade =
        (GpuCascade){.fit.w = 1 / (2 * half_size), .end = end, .slice = slices->count++};

    vec4s *fit = &slice->cascade.fit;
    for (int axis = 0; axis < 3; axis++) {
        slices->shadows.axes[axis] = glms_vec4(axes[axis], 0);
        fit->raw[axis] =
            0.5f + fit->w * glms_vec3_dot(axes[axis], glms_vec3_sub(request->camera.eye, map.eye));
    }
}

Slices slices_fit(const CascadeRequest *request)
{
    const Camera *camera = &request->camera;
    const Ball scene = request->scene;
    const float scene_depth =
        glms_vec3_dot(camera->forward, glms_vec3_sub(scene.center, camera->eye));
    Slices slices = {.shadows.texel = 1 / (float)request->size, .size = request->size};
    if (!(scene.radius > 0 && isfinite(scene.radius)) || scene_depth < -scene.radius)
        return slices;

    // Slices end at powers of GROWTH, so the size of the scene has no say in how sharp they are.
    const int last = (int)ceilf(logf(request->reach) / logf(GROWTH));
    const bool from_outside = camera->fov > 0 && scene_depth > 1.25f * scene.radius;
    for (int power = last + 1 - MAX_SLICES; power <= last; power++) {
        const float end = fminf(powf(GROWTH, (float)power), request->reach);
        const Ball ball = ball_round(request, end);
        // A map nearly as large as the scene may as well hold all of it, at any depth.
        if (ball.radius > 0.6f * scene.radius || from_outside) {
            add_slice(&slices, request, scene, FLT_MAX);
            break;
        }
        // Without perspective, a slice that is far shallower than it is wide gains nothing.
        const float nearest =
            camera->fov > 0 ? fmaxf(camera->near, request->nearest) : camera->half_height;
        if (power == last || end > fmaxf(nearest, scene_depth - scene.radius))
            add_slice(&slices, request, ball, end);
    }
    return slices;
}
