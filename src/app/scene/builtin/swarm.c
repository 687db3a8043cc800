#include "app/scene/builtin/swarm.h"

#include "base/parallel.h"
#include "base/random.h"

enum { OBJECTS_A_FLYER = 5, OBJECTS_A_REPLACEMENT = 100 };
static const float MOST_RADIUS = 60, MOST_HEIGHT = 14, MOST_SPEED = 9;

// stb_ds arrays. Each fifth object is also a flyer.
struct Swarm {
    OdObject *objects, *flyers;
    OdObjectDesc *homes;
    OdTransform *flights;
    uint32_t next_replaced;
    double seconds;
};

Swarm *swarm_create(const Scene *scene, const SceneHandles *handles)
{
    Swarm *swarm = allocate(1, sizeof *swarm);
    for (uint32_t i = 0; i < count_of(scene->objects); i++) {
        const Object *object = &scene->objects[i];
        arrput(swarm->objects, handles->objects[i]);
        arrput(swarm->homes,
               ((OdObjectDesc){handles->meshes[object->mesh], handles->materials[object->material],
                               od_transform_of(&object->transform), object->casts_no_shadow}));
        if (i % OBJECTS_A_FLYER == 0)
            arrput(swarm->flyers, handles->objects[i]);
    }
    arrsetlen(swarm->flights, count_of(swarm->flyers));
    return swarm;
}

// Each circles above its home, at a height, a radius and a speed of its own.
static void fly(void *context, uint32_t first, uint32_t end)
{
    const Swarm *swarm = context;
    for (uint32_t i = first; i < end; i++) {
        Random random = {i};
        const float radius = random_between(&random, 0.1f, 1) * MOST_RADIUS;
        const float height = random_between(&random, 0.2f, 1) * MOST_HEIGHT;
        const double speed = (double)(random_between(&random, 0.3f, 1) * MOST_SPEED / radius);
        const float angle = (float)fmod(i + speed * swarm->seconds, 2 * GLM_PI);
        const float c = cosf(angle), s = sinf(angle);
        const OdTransform *home = &swarm->homes[(size_t)i * OBJECTS_A_FLYER].transform;
        swarm->flights[i] = (OdTransform){{{0.6f * c, 0.6f * -s, 0, home->rows[0][3] + radius * c},
                                           {0, 0, -0.3f, home->rows[1][3] + height},
                                           {0.6f * s, 0.6f * c, 0, home->rows[2][3] + radius * s}}};
    }
}

static bool replace_some(Swarm *swarm, OdWorld *world)
{
    const uint32_t count = count_of(swarm->objects);
    for (uint32_t done = 0; (uint64_t)done * OBJECTS_A_REPLACEMENT < count; done++) {
        const uint32_t i = swarm->next_replaced++ % count;
        if (od_object_remove(world, swarm->objects[i]) != OD_OK)
            return false;
        swarm->objects[i] = od_object_add(world, &swarm->homes[i]);
        if (!swarm->objects[i].id)
            return false;
        if (i % OBJECTS_A_FLYER == 0)
            swarm->flyers[i / OBJECTS_A_FLYER] = swarm->objects[i];
    }
    return true;
}

bool swarm_step(Swarm *swarm, OdWorld *world, double seconds, Error *error)
{
    swarm->seconds = seconds;
    parallel_slices(count_of(swarm->flyers), fly, swarm);
    return (replace_some(swarm, world) && od_objects_move(world, swarm->flyers, swarm->flights,
                                                          count_of(swarm->flyers)) == OD_OK) ||
           failure(error, "%s", od_last_error(world)->message);
}

void swarm_free(Swarm *swarm)
{
    if (!swarm)
        return;
    arrfree(swarm->objects);
    arrfree(swarm->flyers);
    arrfree(swarm->homes);
    arrfree(swarm->flights);
    free(swarm);
}
