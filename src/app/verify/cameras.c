#include "app/verify/cameras.h"

#include "app/scene/coordinates.h"
#include "base/random.h"
#include "lib/layout/reference.h"

enum { RUN = 5 };

static vec3s random_direction(Random *random, float lowest)
{
    const float y = random_between(random, lowest, 1),
                angle = random_between(random, 0, 2 * GLM_PIf);
    return v3(sqrtf(1 - y * y) * cosf(angle), y, sqrtf(1 - y * y) * sinf(angle));
}

static Sphere random_object(const Layout *layout, Random *random)
{
    Sphere sphere = {0};
    if (count_of(layout->objects) > 0) {
        const GpuObject *object = &layout->objects[random_below(random, count_of(layout->objects))];
        sphere = reference_sphere(layout, &(GpuView){0}, object);
    }
    if (!(sphere.radius > 1e-12f && sphere.radius < 1e12f))
        sphere.radius = 1;
    return sphere;
}

// Returns how far away its subject is.
static float jump(const Layout *layout, Random *random, Camera *camera)
{
    const Sphere subject = random_object(layout, random);
    const float reach = 2 + cbrtf((float)count_of(layout->objects));
    const float away = subject.radius * 0.5f * powf(4 * reach, random_between(random, 0, 1));
    const vec3s direction = random_direction(random, -0.3f);
    const vec3s aim = v3_along(glms_vec3_zero(), random_direction(random, -1), 0.3f);
    const float fov = glm_rad(random_between(random, 20, 130));

    *camera =
        camera_looking_at(direction, aim, fov, away * (random_below(random, 4) ? 1e-3f : 0.5f));
    camera->eye = v3_along(subject.center, direction, away);
    if (random_below(random, 3) == 0)
        camera->far = away * random_between(random, 1, 8);
    if (random_below(random, 5) == 0) {
        camera->fov = 0;
        camera->half_height = away;
        camera->far = away * 8;
    }
    return away;
}

uint32_t usual_camera_count(uint64_t triangles)
{
    const uint64_t budget = UINT64_C(10000000000); // what a GPU draws in about ten seconds
    const uint64_t runs = budget / RUN / MAX(triangles, 1);
    return RUN * (uint32_t)MIN(MAX(runs, 3), 20);
}

Trial *make_trials(const Layout *layout, const Viewpoint *first, uint32_t count)
{
    Trial *trials = allocate(count, sizeof *trials);
    Random random = {1};
    Trial trial = {.viewpoint = *first};
    float away = random_object(layout, &random).radius * 4;
    for (uint32_t i = 0; i < count; i++) {
        Camera *camera = &trial.viewpoint.camera;
        if (i > 0 && i % RUN == 0) {
            away = jump(layout, &random, camera);
            trial.distance = i / RUN % 2 ? away * random_between(&random, 1, 4) : 0;
            trial.viewpoint.animated = true;
            trial.viewpoint.seconds += (double)random_between(&random, 0, 10);
        } else if (i % RUN >= 2) {
            const float pace = (float)(1 << i % RUN) / 4; // 1, 2, 4
            *camera = camera_turned(*camera, glm_rad(pace * pace));
            camera->eye =
                v3_along(camera->eye, random_direction(&random, -0.3f), 0.02f * pace * away);
        }
        trial.away = away;
        trials[i] = trial;
        trial.viewpoint = viewpoint_after(trial.viewpoint, 1, 0);
    }
    return trials;
}

Trial *make_path_trials(const Sequence *sequence, uint32_t frames, uint32_t count)
{
    Trial *trials = allocate(count, sizeof *trials);
    const uint64_t runs = (count + RUN - 1) / RUN;
    for (uint32_t i = 0; i < count; i++)
        trials[i].viewpoint =
            sequence_frame(sequence, (uint32_t)(i / RUN * (uint64_t)frames / runs) + i % RUN);
    return trials;
}

Trial stepped_back(Trial trial, uint32_t number)
{
    Camera *camera = &trial.viewpoint.camera;
    const float factor = (float)(1 << number % RUN);
    camera->eye = v3_along(camera->eye, camera->forward, (1 - factor) * trial.away);
    camera->far += (factor - 1) * trial.away;
    camera->half_height *= factor;
    return trial;
}

void name_camera(Error *error, uint32_t number, const Scene *scene, const Viewpoint *viewpoint)
{
    const Camera *camera = &viewpoint->camera;
    const FilePoint eye = point_in_file(scene, camera->eye);
    const FilePoint target =
        point_in_file(scene, v3_along(camera->eye, camera->forward, camera->near * 1e3f));
    char *lens = camera->fov > 0 ? format_text("--fov %.4g", (double)glm_deg(camera->fov))
                                 : format_text("orthographic");
    char *time = viewpoint->animated ? format_text(" --time %.10g", viewpoint->seconds)
                                     : format_text("%s", "");
    error_prefix(error, "camera %u (--eye %.15g,%.15g,%.15g --target %.15g,%.15g,%.15g %s%s)",
                 number, eye.x, eye.y, eye.z, target.x, target.y, target.z, lens, time);
    free(time);
    free(lens);
}
