#include "app/scene/open.h"

#include <string.h>

#include "app/scene/builtin/builtin.h"
#include "app/scene/environment.h"
#include "app/scene/output.h"
#include "app/scene/scatter.h"
#include "lib/scene/subject.h"
#include "lib/scene/summary.h"

static const float DEFAULT_FOV = GLM_PIf / 4;
static const float NEAR_SHARE = 1e-3f; // with reversed Z a close near plane costs no precision
static const float LEAST_SIZE = 1e-18f, MOST_SIZE = 1e19f; // or squared lengths are no floats

static bool check_count(uint32_t count, uint32_t limit, const char *what, Error *error)
{
    return count <= limit || failure(error, "%u %s are too many; at most %u would fit the buffers",
                                     count, what, limit);
}

static bool read_file(const char *name, ReadOptions options, const char *output, Scene *scene,
                      Error *error)
{
    if (!output_check_input(output, name, error))
        return false;
    char **files = NULL;
    options.files = &files;
    const bool was_read = scene_read(name, &options, scene, error);
    bool ok = was_read;
    for (uint32_t i = 0; ok && i < count_of(files); i++)
        ok = output_check_input(output, files[i], error);
    if (was_read && !ok)
        scene_free(scene);
    texts_free(files);
    return ok;
}

static bool make(const SceneRequest *request, SceneCapacity capacity, Scene *scene, Error *error)
{
    if (request->build) {
        *scene = request->build();
        return true;
    }
    const Builtin *builtin = builtin_find(request->name);
    ReadOptions options = request->read;
    options.most_objects = capacity.objects;
    if (!builtin)
        return read_file(request->name, options, request->output, scene, error);
    const uint32_t objects = request->has_objects ? request->objects : builtin->default_objects;
    if (!check_count(objects, builtin_most_objects(builtin, capacity), "objects", error))
        return failure_in(error, "%s", request->name);
    *scene = builtin->build(&(BuiltinOptions){objects, request->batches});
    return true;
}

static bool set_light(const SceneRequest *request, Scene *scene, Error *error)
{
    if (request->sun.is_off)
        scene->weather.sunlight = v3(0, 0, 0);
    if (!glms_vec3_eq(request->sun.towards, 0))
        scene->weather.sun = request->sun.towards;
    return !request->environment ||
           (output_check_input(request->output, request->environment, error) &&
            environment_read(request->environment, &scene->panorama, error));
}

static bool open_with_own_cameras(const SceneRequest *request, SceneCapacity capacity, Scene *scene,
                                  Error *error)
{
    if (!make(request, capacity, scene, error))
        return false;
    if (!set_light(request, scene, error)) {
        scene_free(scene);
        return false;
    }
    if (check_count(count_of(scene->movers), capacity.movers, "animated objects", error) &&
        (!request->scatter ||
         (check_count(request->scatter, scatter_most_copies(scene, capacity), "copies", error) &&
          scene_scatter(scene, request->scatter, error))))
        return true;
    scene_free(scene);
    return failure_in(error, "%s", request->name);
}

static bool check_has_path(const Scene *scene, const char *name, Error *error)
{
    const uint32_t count = count_of(scene->cameras);
    if (scene->paths)
        return true;
    if (count == 0)
        return failure(error, "--path %s: it has no animated camera, nor any camera at all", name);
    return failure(error, "--path %s: it has no animated camera: no animation that plays moves %s",
                   name, count == 1 ? "its camera" : "any of its cameras");
}

void scene_take_paths(Scene *scene, Scene *from)
{
    CameraPath *paths = from->paths;
    from->paths = NULL;
    scene_remove_cameras(scene);
    scene->paths = paths;
    for (uint32_t i = 0; i < count_of(paths); i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double shift = from->origin[axis] - scene->origin[axis];
            paths[i].origin[axis] += shift;
            paths[i].rest.eye.raw[axis] = (float)((double)paths[i].rest.eye.raw[axis] + shift);
        }
        paths[i].camera = i;
        paths[i].reaches_end = true;
        arrput(scene->cameras, camera_path_at(&paths[i], 0));
    }
}

static bool open_with_own_flight(const SceneRequest *request, SceneCapacity capacity, Scene *scene,
                                 Error *error)
{
    if (strcmp(request->path, request->name) != 0 || request->scatter)
        return failure(error, "--path %s: a built-in flight is only for its own scene, unscattered",
                       request->path);
    if (!open_with_own_cameras(request, capacity, scene, error))
        return false;
    if (!check_has_path(scene, request->path, error)) {
        scene_free(scene);
        return false;
    }
    scene_take_paths(scene, scene);
    return true;
}

bool scene_open(const SceneRequest *request, SceneCapacity capacity, Scene *scene, Error *error)
{
    if (!request->path)
        return open_with_own_cameras(request, capacity, scene, error);
    if (builtin_find(request->path))
        return open_with_own_flight(request, capacity, scene, error);

    // The path comes first, since the scene may take long.
    ReadOptions options =
        strcmp(request->path, request->name) == 0 ? request->read : (ReadOptions){0};
    options.cameras_only = true;
    Scene cameras;
    if (!read_file(request->path, options, request->output, &cameras, error))
        return failure_in(error, "--path");
    const bool ok = check_has_path(&cameras, request->path, error) &&
                    open_with_own_cameras(request, capacity, scene, error);
    if (ok)
        scene_take_paths(scene, &cameras);
    scene_free(&cameras);
    return ok;
}

static bool check_subject(const Scene *scene, Subject subject, Error *error)
{
    if (subject.strays > 0)
        report("warning: objects far from all the others are left out of the view (%u of %u)",
               subject.strays, count_of(scene->objects));
    const float size =
        box_is_empty(subject.bounds) ? 0 : 2 * glms_vec3_max(box_extent(subject.bounds));
    return size == 0 || (size >= LEAST_SIZE && size <= MOST_SIZE) ||
           failure(error, "the scene is %.2g across; one of %.0g to %.0g can be shown",
                   (double)size, (double)LEAST_SIZE, (double)MOST_SIZE);
}

// An orthographic camera's near plane may pass through its eye, which a perspective one's cannot.
static void make_perspective(Camera *camera, float fov)
{
    if (camera->near == 0)
        camera->near = NEAR_SHARE * fminf(camera->half_height, camera->far);
    camera->fov = fov;
    camera->aspect = 0; // the user has chosen the angle
}

CameraRequest camera_request(const Scene *scene, const CameraOptions *options)
{
    return (CameraRequest){.has_eye = options->has_eye,
                           .has_target = options->has_target,
                           .eye = point_in_scene(scene, options->eye),
                           .target = point_in_scene(scene, options->target),
                           .fov = options->fov,
                           .number = options->number};
}

bool scene_camera(const Scene *scene, const CameraRequest *request, float aspect, Camera *camera,
                  Error *error)
{
    const uint32_t count = count_of(scene->cameras);
    if (request->number > count)
        return failure(error, "there is no camera %u: the scene has %u", request->number, count);
    const bool placed = request->has_eye || request->has_target;
    const Subject subject = count > 0 && (!placed || request->has_target)
                                ? (Subject){box_empty(), 0}
                                : scene_subject(scene, scene_bounds(scene));
    const Box bounds = subject.bounds;
    if (!(request->has_eye && request->has_target) && !check_subject(scene, subject, error))
        return false;
    float fov = request->fov > 0 ? request->fov : DEFAULT_FOV;
    *camera = count > 0 ? scene->cameras[MAX(request->number, 1) - 1]
                        : camera_framing(bounds, fov, aspect);
    if (request->fov == 0 && camera->fov > 0)
        fov = camera->fov;
    if (!placed) {
        if (request->fov > 0)
            make_perspective(camera, fov);
        return true;
    }

    const vec3s eye = request->has_eye ? request->eye : camera->eye;
    const vec3s target = request->has_target    ? request->target
                         : box_is_empty(bounds) ? v3(0, 0, 0)
                                                : box_center(bounds);
    if (glms_vec3_eqv(eye, target))
        return failure(error, "the camera's eye and target are the same point");
    const float near = fminf(camera->near > 0 ? camera->near : INFINITY,
                             NEAR_SHARE * glms_vec3_distance(eye, target));
    const float own_aspect = request->fov == 0 && camera->fov > 0 ? camera->aspect : 0;
    *camera = camera_looking_at(eye, target, fov, near);
    camera->aspect = own_aspect;
    return true;
}

const CameraPath *scene_camera_path(const Scene *scene, const CameraRequest *request)
{
    for (uint32_t i = 0; i < count_of(scene->paths); i++)
        if (scene->paths[i].camera == MAX(request->number, 1) - 1)
            return request->has_eye || request->has_target ? NULL : &scene->paths[i];
    return NULL;
}

Camera camera_on_path(const CameraPath *path, float fov, double seconds)
{
    Camera camera = camera_path_at(path, seconds);
    if (fov > 0)
        make_perspective(&camera, fov);
    return camera;
}
