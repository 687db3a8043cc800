#include "lib/scene/camera.h"

// cglm's normalise gives up on short vectors, and a scene may be a millimetre wide.
static vec3s unit(vec3s v)
{
    return glms_vec3_normalize(glms_vec3_divs(v, glms_vec3_max(glms_vec3_abs(v))));
}

Camera camera_looking_at(vec3s eye, vec3s target, float fov, float near)
{
    const vec3s forward = unit(glms_vec3_sub(target, eye));
    const bool vertical = forward.x == 0 && forward.z == 0;
    const vec3s right = vertical ? v3(1, 0, 0) : unit(v3(-forward.z, 0, forward.x));
    return (Camera){.eye = eye,
                    .forward = forward,
                    .up = glms_vec3_cross(right, forward),
                    .fov = fov,
                    .near = near,
                    .far = INFINITY};
}

Camera camera_framing(Box bounds, float fov, float aspect)
{
    const vec3s center = box_is_empty(bounds) ? v3(0, 0, 0) : box_center(bounds);
    float radius = box_is_empty(bounds) ? 0 : glms_vec3_norm(box_extent(bounds));
    radius = radius > 0 ? radius : 1;
    const float narrower_half_angle = atanf(tanf(fov / 2) * fminf(aspect, 1));
    const vec3s away = glms_vec3_normalize(v3(0.5f, 0.45f, 1));
    Camera camera = camera_looking_at(away, v3(0, 0, 0), fov, radius * 1e-3f);
    camera.eye = v3_along(center, away, radius / sinf(narrower_half_angle));
    return camera;
}

Camera camera_uncropped(Camera camera, float aspect)
{
    if (camera.aspect <= aspect)
        return camera;
    const float growth = camera.aspect / aspect;
    // Past this, the float nearest to half the angle may have a negative tangent.
    const float widest = GLM_PIf - 1e-5f;
    camera.fov = fminf(2 * atanf(tanf(camera.fov / 2) * growth), widest);
    camera.half_height *= growth;
    camera.aspect = aspect;
    return camera;
}

Camera camera_turned(Camera camera, float radians)
{
    camera.forward = glms_vec3_normalize(glms_vec3_rotate(camera.forward, radians, v3(0, 1, 0)));
    camera.up = glms_vec3_normalize(glms_vec3_rotate(camera.up, radians, v3(0, 1, 0)));
    return camera;
}

vec3s camera_right(const Camera *camera)
{
    return glms_vec3_cross(camera->forward, camera->up);
}

float camera_half_height(const Camera *camera, float depth)
{
    return camera->fov > 0 ? depth * tanf(camera->fov / 2) : camera->half_height;
}
