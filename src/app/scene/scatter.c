#include "app/scene/scatter.h"

#include <string.h>

#include "base/parallel.h"
#include "base/random.h"
#include "lib/scene/subject.h"
#include "lib/scene/summary.h"

// Each copy stands in a square cell, off its centre by too little to touch a neighbour.
#define CELL_RADII 3.0f
#define JITTER_RADII 0.45f

// Copies at one phase share their poses. Phases repeat once they would take more joints and weights
// than this, beyond one for each rigid mover.
enum { POSE_BUDGET = 1 << 16 };

typedef struct {
    const Scene *original;
    Object *objects;
    Mover *movers;
    Light *lights;
    uint32_t lights_per_copy;
    vec3s foot;   // the middle of the original's underside
    float radius; // about the vertical through the foot
    float longest_loop;
    uint32_t columns, rows, phases;
} Scattering;

static void place_copy(const Scattering *plain, uint32_t copy)
{
    Random random = {copy};
    const uint32_t column = copy % plain->columns, row = copy / plain->columns;
    vec3s spot = v3((float)column - (float)(plain->columns - 1) / 2, 0,
                    (float)row - (float)(plain->rows - 1) / 2);
    spot = glms_vec3_scale(spot, CELL_RADII);
    spot.x += random_between(&random, -JITTER_RADII, JITTER_RADII);
    spot.z += random_between(&random, -JITTER_RADII, JITTER_RADII);
    const float yaw = random_between(&random, 0, 2 * GLM_PIf);
    const uint32_t step = copy % plain->phases; // of the golden ratio, which spreads them evenly
    const float phase = (float)fmod(step * 0.6180339887498949, 1) * plain->longest_loop;
    const Transform centred = transform_upright(glms_vec3_negate(plain->foot), 0, v3(1, 1, 1));
    const Transform moved =
        transform_upright(glms_vec3_scale(spot, plain->radius), yaw, v3(1, 1, 1));
    const Transform placement = transform_multiply(&moved, &centred);

    const Scene *original = plain->original;
    const uint32_t first_object = copy * count_of(original->objects);
    for (uint32_t i = 0; i < count_of(original->objects); i++) {
        Object object = original->objects[i];
        object.transform = transform_multiply(&placement, &object.transform);
        plain->objects[first_object + i] = object;
    }
    for (uint32_t i = 0; i < count_of(original->movers); i++) {
        Mover mover = original->movers[i];
        mover.outer = transform_multiply(&placement, &mover.outer);
        mover.phase += phase;
        if (!original->animation.has_rest_pose && mover_is_rigid(original, &mover))
            plain->objects[first_object + mover.object].transform =
                mover_transform(original, &mover, AT_REST); // which depends on the phase
        mover.object += first_object;
        plain->movers[copy * count_of(original->movers) + i] = mover;
    }
    Light *next = &plain->lights[(size_t)copy * plain->lights_per_copy];
    for (uint32_t i = 0; i < count_of(original->lights); i++) {
        Light light = original->lights[i];
        light.object += first_object;
        if (!light.follows_object) {
            light.position = transform_point(&placement, light.position);
            light.direction = transform_direction(&placement, light.direction);
        }
        if (light.kind != LIGHT_DIRECTIONAL)
            *next++ = light;
    }
}

static void place_copies(void *plain, uint32_t first, uint32_t end)
{
    for (uint32_t copy = first; copy < end; copy++)
        place_copy(plain, copy);
}

// From just outside the near edge, and high enough to see a few dozen rows apart.
static Camera overlooking(const Scattering *plain, float height)
{
    const float cell = CELL_RADII * plain->radius, size = fmaxf(cell, height);
    const float edge = cell * (float)plain->rows / 2, depth = fminf(edge, 12 * size);
    return camera_looking_at(v3(0, height + 0.3f * depth, edge + 0.4f * depth + size),
                             v3(0, height / 2, edge - depth), glm_rad(60), size / 100);
}

static uint32_t count_phases(const Scene *scene, uint32_t copies)
{
    const Animation *animation = &scene->animation;
    uint64_t budget = POSE_BUDGET;
    for (uint32_t i = 0; i < count_of(scene->movers); i++)
        budget += mover_is_rigid(scene, &scene->movers[i]) ? copies : 0;
    const uint64_t cost =
        MAX(arrlenu(animation->joints), arrlenu(animation->nodes)) + arrlenu(animation->weights);
    return (uint32_t)MIN(1 + budget / MAX(cost, 1), UINT32_MAX);
}

uint32_t scatter_most_copies(const Scene *scene, SceneCapacity capacity)
{
    const uint32_t objects = count_of(scene->objects), movers = count_of(scene->movers);
    return MIN(objects ? capacity.objects / objects : UINT32_MAX,
               movers ? capacity.movers / movers : UINT32_MAX);
}

bool scene_scatter(Scene *scene, uint32_t copies, Error *error)
{
    const Box bounds = scene_subject(scene, scene_bounds(scene)).bounds;
    if (box_is_empty(bounds))
        return true;

    const vec3s center = box_center(bounds), extent = box_extent(bounds);
    const float radius = fmaxf(hypotf(extent.x, extent.z), extent.y / 2);
    Scattering plain = {.original = scene,
                        .foot = v3(center.x, bounds.low.y, center.z),
                        .radius = radius > 0 ? radius : 1,
                        .columns = (uint32_t)ceil(sqrt(MAX(copies, 1)))};
    plain.phases = count_phases(scene, copies);
    plain.rows = (copies + plain.columns - 1) / plain.columns;
    if (!isfinite(plain.radius * CELL_RADII * 4 * (float)plain.columns))
        return failure(error, "the scene is too large to spread %u copies of it", copies);
    for (uint32_t i = 0; i < count_of(scene->clips); i++)
        plain.longest_loop = fmaxf(plain.longest_loop, scene->clips[i].duration);
    arrsetlen(plain.objects, (size_t)copies * count_of(scene->objects));
    arrsetlen(plain.movers, (size_t)copies * count_of(scene->movers));
    for (uint32_t i = 0; i < count_of(scene->lights); i++)
        plain.lights_per_copy += scene->lights[i].kind != LIGHT_DIRECTIONAL;
    if ((uint64_t)copies * plain.lights_per_copy > MOST_LIGHTS) {
        arrfree(plain.objects);
        arrfree(plain.movers);
        return failure(error, "%u copies have too many lights; at most %u would fit the buffers",
                       copies, MOST_LIGHTS / plain.lights_per_copy);
    }
    arrsetlen(plain.lights, (size_t)copies * plain.lights_per_copy);
    parallel_slices(copies, place_copies, &plain);
    for (uint32_t i = 0; i < count_of(scene->lights); i++)
        if (scene->lights[i].kind == LIGHT_DIRECTIONAL) // it lights all of the copies
            arrput(plain.lights, scene->lights[i]);

    scene->names.period = count_of(scene->objects);
    arrfree(scene->objects);
    arrfree(scene->movers);
    scene_remove_cameras(scene);
    arrfree(scene->lights);
    scene->lights = plain.lights;
    scene->objects = plain.objects;
    scene->movers = plain.movers;
    scene->skipped_objects *= copies;
    memset(scene->origin, 0, sizeof scene->origin); // the field lies about zero
    arrput(scene->cameras, overlooking(&plain, 2 * extent.y));
    return true;
}
