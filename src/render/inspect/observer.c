#include "render/inspect/observer.h"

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

Camera observer_of(const Camera *frozen, Box bounds, float max_distance,
                   const CameraRequest *request)
{
    const float reach = depth_range(frozen, bounds, max_distance).far;
    const vec3s right = camera_looking_at(v3(0, 0, 0), frozen->forward, 1, 1).up.y > 0.1f
                            ? glms_vec3_normalize(v3(-frozen->forward.z, 0, frozen->forward.x))
                            : camera_right(frozen);
    const vec3s ahead = glms_vec3_cross(v3(0, 1, 0), right);

    vec3s target = v3_along(frozen->eye, frozen->forward, 0.27f * reach);
    vec3s eye = v3_along(v3_along(target, ahead, -0.52f * reach), right, 0.3f * reach);
    eye.y = fmaxf(target.y, frozen->eye.y) + 0.42f * reach;
    eye = request->has_eye ? request->eye : eye;
    target = request->has_target ? request->target : target;

    const float distance = glms_vec3_distance(eye, target);
    if (distance == 0)
        return *frozen;
    return camera_looking_at(eye, target, glm_rad(45), fminf(1e-3f * distance, 1e-4f * reach));
}
