#include "app/viewer/pilot.h"

static const float GLIDE_SECONDS = 1.2f, STEEPEST = 1.55f, FAST = 5, WHEEL_STEP = 1.2f;
static const float DRAG_RADIANS = 2.5f; // for a drag from the bottom of the window to its top

static float radius_of(Box bounds)
{
    const float radius = box_is_empty(bounds) ? 0 : glms_vec3_norm(box_extent(bounds));
    return radius > 0 ? radius : 1;
}

// Level with the scene's centre, if that lies ahead.
static float focus_on(const Camera *camera, Box bounds)
{
    const vec3s center = box_is_empty(bounds) ? v3(0, 0, 0) : box_center(bounds);
    const float depth = glms_vec3_dot(glms_vec3_sub(center, camera->eye), camera->forward);
    return fmaxf(depth, 0.1f * radius_of(bounds));
}

Pilot pilot_start(Camera camera, Box bounds, uint32_t objects)
{
    // A lone model is crossed in two seconds, and a city of 100,000 objects in half a minute.
    const float speed = radius_of(bounds) / powf(fmaxf((float)objects, 1), 0.25f);
    return (Pilot){.camera = camera, .focus = focus_on(&camera, bounds), .speed = speed};
}

void pilot_glide(Pilot *pilot, Camera to, Box bounds)
{
    pilot->glide_from = pilot->camera;
    pilot->glide_to = to;
    pilot->glide_left = 1;
    pilot->focus = focus_on(&to, bounds);
}

static float pitch_of(const Camera *camera)
{
    return asinf(glm_clamp(camera->forward.y, -1, 1));
}

Camera camera_steered(Camera camera, vec2s turn)
{
    if (turn.x == 0 && turn.y == 0)
        return camera;
    const float pitch = pitch_of(&camera);
    const float raise = glm_clamp(pitch + turn.y, -STEEPEST, STEEPEST) - pitch;
    const vec3s right = camera_right(&camera);
    camera.forward = glms_vec3_rotate(camera.forward, raise, right);
    // Made level anew, so that neither rounding nor a file's camera leaves the horizon tilted.
    camera.up = camera_looking_at(v3(0, 0, 0), camera.forward, 1, 1).up;
    return camera_turned(camera, -turn.x);
}

Camera camera_fitting(Box bounds, float fov, float aspect)
{
    Camera camera = camera_framing(bounds, fov, aspect);
    if (box_is_empty(bounds))
        return camera;
    const float slope = 0.95f * tanf(fov / 2);
    float room = INFINITY;
    for (int i = 0; i < 8; i++) {
        const vec3s corner = glms_vec3_sub(v3(i & 1 ? bounds.high.x : bounds.low.x,
                                              i & 2 ? bounds.high.y : bounds.low.y,
                                              i & 4 ? bounds.high.z : bounds.low.z),
                                           camera.eye);
        const float off_axis = fmaxf(fabsf(glms_vec3_dot(corner, camera_right(&camera))) / aspect,
                                     fabsf(glms_vec3_dot(corner, camera.up)));
        const float least_depth = fmaxf(off_axis / slope, 10 * camera.near);
        room = fminf(room, glms_vec3_dot(corner, camera.forward) - least_depth);
    }
    camera.eye = v3_along(camera.eye, camera.forward, room);
    return camera;
}

Camera camera_approaching(Camera camera, vec3s center, float radius, float aspect)
{
    const float size = 1.5f * fmaxf(radius, camera.near) / fminf(aspect, 1);
    if (camera.fov == 0) {
        camera.half_height = fmaxf(size, 1e-18f);
        const float depth = glms_vec3_dot(glms_vec3_sub(center, camera.eye), camera.forward);
        camera.eye = v3_along(center, camera.forward, -fmaxf(depth, camera.near + size));
        return camera;
    }
    // From inside the sphere, the way to its centre says nothing of where the user looks.
    if (glms_vec3_distance(camera.eye, center) > radius) {
        const Camera turned = camera_looking_at(camera.eye, center, 1, 1);
        camera.forward = turned.forward;
        camera.up = turned.up;
    }
    const float distance = size / sinf(camera.fov / 2);
    camera.eye = v3_along(center, camera.forward, -distance);
    camera.far = fmaxf(camera.far, 2 * distance);
    return camera;
}

bool steering_moves(const Steering *steering)
{
    return glms_vec2_norm2(steering->drag) + glms_vec2_norm2(steering->turn) +
               glms_vec2_norm2(steering->pan) + glms_vec3_norm2(steering->move) >
           0;
}

static void glide(Pilot *pilot, float seconds)
{
    const Camera *from = &pilot->glide_from, *to = &pilot->glide_to;
    pilot->glide_left = fmaxf(pilot->glide_left - seconds / GLIDE_SECONDS, 0);
    const float left = glm_smoothstep(0, 1, pilot->glide_left);
    const float yaw =
        remainderf(atan2f(to->forward.x, to->forward.z) - atan2f(from->forward.x, from->forward.z),
                   2 * GLM_PIf);
    pilot->camera =
        camera_steered(*to, (vec2s){{yaw * left, (pitch_of(from) - pitch_of(to)) * left}});
    pilot->camera.eye = glms_vec3_lerp(to->eye, from->eye, left);
    if (from->fov > 0 && to->fov > 0)
        pilot->camera.fov = glm_lerp(to->fov, from->fov, left);
}

static void turn(Pilot *pilot, vec2s radians)
{
    Camera *camera = &pilot->camera;
    const vec3s before = camera->forward;
    *camera = camera_steered(*camera, radians);
    if (pilot->orbiting)
        camera->eye = v3_along(camera->eye, glms_vec3_sub(before, camera->forward), pilot->focus);
}

static void move(Pilot *pilot, const Steering *steering, float seconds)
{
    Camera *camera = &pilot->camera;
    const vec3s right = camera_right(camera);
    const float reach = pilot->speed * seconds * (steering->fast ? FAST : 1);
    camera->eye = v3_along(camera->eye, right, steering->move.x * reach);
    camera->eye.y += steering->move.y * reach;
    camera->eye = v3_along(camera->eye, camera->forward, steering->move.z * reach);

    // What lies at the focus stays under the pointer.
    const float height = 2 * camera_half_height(camera, pilot->focus);
    camera->eye = v3_along(camera->eye, right, -steering->pan.x * height);
    camera->eye = v3_along(camera->eye, camera->up, -steering->pan.y * height);
}

static void use_wheel(Pilot *pilot, float notches)
{
    const float factor = powf(WHEEL_STEP, notches);
    Camera *camera = &pilot->camera;
    if (camera->fov == 0) {
        camera->half_height = glm_clamp(camera->half_height / factor, 1e-18f, 1e18f);
    } else if (pilot->orbiting) {
        const float focus = glm_clamp(pilot->focus / factor, 2 * camera->near, 1e18f);
        camera->eye = v3_along(camera->eye, camera->forward, pilot->focus - focus);
        pilot->focus = focus;
    } else {
        pilot->speed = glm_clamp(pilot->speed * factor, 1e-18f, 1e18f);
    }
}

void pilot_steer(Pilot *pilot, const Steering *steering, float seconds)
{
    const vec2s radians = glms_vec2_add(glms_vec2_scale(steering->drag, DRAG_RADIANS),
                                        glms_vec2_scale(steering->turn, seconds));
    if (steering_moves(steering))
        pilot->glide_left = 0;
    if (pilot->glide_left > 0) {
        glide(pilot, seconds);
        return;
    }
    turn(pilot, radians);
    move(pilot, steering, seconds);
    if (steering->wheel != 0)
        use_wheel(pilot, steering->wheel);
}
