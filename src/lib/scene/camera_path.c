#include "lib/scene/camera_path.h"

void camera_path_free(CameraPath *path)
{
    animation_free(&path->animation);
}

// Not finite if `v` is zero. The division keeps a tiny scale from counting as zero.
static vec3s direction_of(vec3s v)
{
    const vec3s scaled = glms_vec3_divs(v, glms_vec3_max(glms_vec3_abs(v)));
    return glms_vec3_divs(scaled, glms_vec3_norm(scaled));
}

bool camera_place(Camera *camera, const Transform *transform)
{
    const vec3s forward = direction_of(transform_direction(transform, v3(0, 0, -1)));
    const vec3s leaning = direction_of(transform_direction(transform, v3(0, 1, 0)));
    const vec3s up = direction_of(glms_vec3_cross(glms_vec3_cross(forward, leaning), forward));
    if (!isfinite(glms_vec3_norm2(up)) || !transform_is_finite(transform))
        return false;
    camera->eye = transform_point(transform, v3(0, 0, 0));
    camera->forward = forward;
    camera->up = up;
    return true;
}

static void zoom(Camera *camera, float value)
{
    if (camera->fov == 0 && value != 0 && isfinite(value))
        camera->half_height = fabsf(value);
    else if (camera->fov > 0 && value > 0 && value < GLM_PIf)
        camera->fov = value;
}

Camera camera_path_at(const CameraPath *path, double seconds)
{
    if (path->reaches_end && (float)seconds == (float)path->duration)
        seconds = (double)nextafterf((float)seconds, 0);
    Transform transform =
        clip_joint(&path->animation, &(Clip){.joint_count = 1}, 0, AT_SECONDS(seconds));
    for (int axis = 0; axis < 3; axis++)
        transform.rows[axis][3] = (float)(path->origin[axis] + (double)transform.rows[axis][3]);

    Camera camera = path->rest;
    camera_place(&camera, &transform);
    if (path->zoom.count > 0)
        zoom(&camera, track_sample(path->animation.keys, &path->zoom, AT_SECONDS(seconds)).of[0]);
    return camera;
}
