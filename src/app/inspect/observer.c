#include "app/inspect/observer.h"

DepthRange depth_range(const Camera *camera, Box bounds, float max_distance)
{
    if (box_is_empty(bounds))
        bounds = (Box){0};
    const float middle =
        glms_vec3_dot(glms_vec3_sub(box_center(bounds), camera->eye), camera->forward);
    const float half = glms_vec3_dot(box_extent(bounds), glms_vec3_abs(camera->forward));
    // A camera that looks away from the scene still gets a frustum in proportion to it.
    const float least = fmaxf(0.2f * glms_vec3_norm(box_extent(bounds)), 10 * camera->near);
    const float far = fminf(fmaxf(middle + half, least), fminf(camera->far, max_distance));
    return (DepthRange){glm_clamp(middle - half, 1e-6f * far, 0.9f * far), far};
}

static vec3s level_heading(const Camera *camera)
{
    const vec3s way = fabsf(camera->forward.y) < 0.99f ? camera->forward : camera->up;
    return glms_vec3_normalize(v3(way.x, 0, way.z));
}

Camera observer_of(const Camera *frozen, Box bounds, float max_distance,
                   const CameraRequest *request)
{
    // From within a scene the near part of the frustum tells most; from outside, all of it is
    // needed.
    const DepthRange range = depth_range(frozen, bounds, max_distance);
    const float span = fminf(0.6f * range.far + 2 * range.near, 1.1f * range.far);
    const vec3s ahead = level_heading(frozen), right = glms_vec3_cross(ahead, v3(0, 1, 0));

    vec3s target = v3_along(frozen->eye, frozen->forward, 0.48f * span);
    vec3s eye = v3_along(v3_along(target, ahead, -0.7f * span), right, 0.7f * span);
    eye.y += 0.68f * span;
    eye = request->has_eye ? request->eye : eye;
    target = request->has_target ? request->target : target;

    const float distance = glms_vec3_distance(eye, target);
    if (distance == 0)
        return *frozen;
    return camera_looking_at(eye, target, glm_rad(45), fminf(1e-3f * distance, 1e-4f * span));
}
