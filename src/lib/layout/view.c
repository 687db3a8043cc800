#include "lib/layout/view.h"

typedef struct {
    vec4s x, y, z, w;
} Rows;

// Reversed Z puts a float's dense values near 0 far away, where perspective needs them.
static Rows projection(const Camera *camera, float aspect)
{
    const bool perspective = camera->fov > 0;
    const float zoom = 1 / camera_half_height(camera, 1);
    const float near = camera->near, far = camera->far;
    float slope = -1 / (far - near), offset = far / (far - near);
    if (perspective) {
        offset = isinf(far) ? near : offset * near;
        slope *= near;
    }
    const vec4s w = perspective ? glms_vec4(camera->forward, 0) : (vec4s){{0, 0, 0, 1}};
    const vec3s right =
        glms_vec3_scale(camera_right(camera), zoom / (aspect * (1 + camera->stretch)));
    return (Rows){
        glms_vec4_muladds(w, camera->shift.x, glms_vec4(right, 0)),
        glms_vec4_muladds(w, camera->shift.y, glms_vec4(glms_vec3_scale(camera->up, zoom), 0)),
        glms_vec4(glms_vec3_scale(camera->forward, slope), offset), w};
}

static vec4s unit_plane(vec4s plane)
{
    return glms_vec4_divs(plane, hypotf(hypotf(plane.x, plane.y), plane.z));
}

GpuView view_pack(const ViewDescription *description)
{
    const Camera *camera = &description->camera;
    const float width = (float)description->width, height = (float)description->height;
    const Rows rows = projection(camera, width / height);
    const vec4s everywhere = {{0, 0, 0, INFINITY}};

    // The side planes are those of clip space (Gribb and Hartmann, 2001).
    GpuView view = {
        .to_clip = glms_mat4_transpose((mat4s){.col = {rows.x, rows.y, rows.z, rows.w}}),
        .planes = {unit_plane(glms_vec4_add(rows.w, rows.x)),
                   unit_plane(glms_vec4_sub(rows.w, rows.x)),
                   unit_plane(glms_vec4_add(rows.w, rows.y)),
                   unit_plane(glms_vec4_sub(rows.w, rows.y)),
                   glms_vec4(camera->forward, -camera->near),
                   glms_vec4(glms_vec3_negate(camera->forward), camera->far)},
        .eye = camera->eye,
        .max_distance = description->max_distance > 0 ? description->max_distance : INFINITY,
        .forward = camera->forward,
        .tiers = TIERS_ALL,
        .size = {{width, height}},
        // One step of the rasteriser's grid, and the rounding of the viewport transform.
        .snap = ldexpf(1, -(int)description->subpixel_bits) + 0x1p-21f * fmaxf(width, height)};
    for (int i = 0; description->keep_outside_frustum && i < 6; i++)
        view.planes[i] = everywhere;

    const float error_share = 2 * description->lod_error / height;
    // Past a right angle, the picture's edges stretch an error to several pixels, so less is
    // allowed.
    const float tangent = tanf(camera->fov / 2);
    if (camera->fov > 0)
        view.lod_slope = error_share * fminf(tangent, sqrtf(tangent));
    else
        view.lod_floor = error_share * camera->half_height;
    return view;
}
