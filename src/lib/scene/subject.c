#include "lib/scene/subject.h"

#include "lib/scene/summary.h"

enum { SAMPLES = 255 };

// Specks are strays when most objects lie within CROWDED of the scene's size, and leaving the
// specks out shrinks it to SHRUNK. Either is a few pixels of a view of everything.
static const float CROWDED = 1.0f / 200, SHRUNK = 1.0f / 50;

// Lengths are the largest of the three coordinates: a square could overflow.
static float size_of(Box box)
{
    return glms_vec3_max(box_extent(box));
}

static float apart(vec3s a, vec3s b)
{
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b)));
}

static float quantile(float *values, uint32_t count, float share)
{
    qsort(values, count, sizeof *values, compare_floats);
    return values[(uint32_t)(share * (float)(count - 1))];
}

// How far from their middle three quarters of the objects lie, by a vertex each of a sample.
static float spread_of(const Scene *scene, vec3s *middle)
{
    const uint32_t total = count_of(scene->objects), count = MIN(total, SAMPLES);
    vec3s points[SAMPLES];
    for (uint32_t i = 0; i < count; i++) {
        const Object *object = &scene->objects[(uint64_t)i * total / count];
        const Vertex *vertices = scene->meshes[object->mesh].vertices;
        points[i] =
            transform_point(&object->transform, vertices ? vertices->position : v3(0, 0, 0));
    }
    float values[SAMPLES];
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < count; i++)
            values[i] = points[i].raw[axis];
        middle->raw[axis] = quantile(values, count, 0.5f);
    }
    for (uint32_t i = 0; i < count; i++)
        values[i] = apart(points[i], *middle);
    return quantile(values, count, 0.75f);
}

// Marks what is smaller than `reach` and farther than that from the middle. Returns how many.
static uint32_t mark_strays(const Scene *scene, vec3s middle, float reach, bool *strays)
{
    Box *boxes = allocate(count_of(scene->meshes), sizeof *boxes);
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        boxes[i] = mesh_box(&scene->meshes[i]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Box box = transform_box(&scene->objects[i].transform, boxes[scene->objects[i].mesh]);
        strays[i] |= size_of(box) < reach && apart(box_center(box), middle) > reach;
        count += strays[i];
    }
    free(boxes);
    return count;
}

Subject scene_subject(const Scene *scene, Box whole)
{
    Subject subject = {whole, 0};
    if (count_of(scene->objects) < 3)
        return subject;
    vec3s middle;
    const float spread = spread_of(scene, &middle);
    if (spread >= CROWDED * size_of(whole))
        return subject;

    // Strays at one distance hide those that are nearer, so it goes on while the scene shrinks.
    bool *strays = allocate(count_of(scene->objects), sizeof *strays);
    for (float size = size_of(scene_bounds(scene)); spread < CROWDED * size;) {
        const uint32_t count = mark_strays(scene, middle, CROWDED * size, strays);
        if (count == subject.strays || 2 * count >= count_of(scene->objects))
            break;
        const Box rest = scene_bounds_without(scene, strays);
        if (!(size_of(rest) < SHRUNK * size))
            break;
        subject = (Subject){rest, count};
        size = size_of(rest);
    }
    free(strays);
    return subject;
}
