#include "lib/layout/layout.h"

#include "lib/layout/animation/motion.h"
#include "lib/layout/batches.h"
#include "lib/layout/geometry.h"
#include "lib/layout/objects.h"

bool layout_build(Layout *layout, const Scene *scene, ShapeOptions options, Error *error)
{
    *layout = (Layout){.scene = scene};
    Motion motion = motion_analyse(scene);

    uint32_t *object_models = assign_models(layout, &motion);
    layout->shapes = shapes_build(scene, options);
    const bool ok = pack_geometry(layout, error);
    if (ok) {
        make_batches(layout, &motion);
        pack_objects(layout, object_models, &motion);
        layout->subject = scene_subject(scene, layout->bounds);
    } else {
        layout_free(layout);
    }

    free(object_models);
    motion_free(&motion);
    return ok;
}

void layout_free(Layout *layout)
{
    shapes_free(layout->shapes);
    arrfree(layout->geometries);
    arrfree(layout->vertices);
    arrfree(layout->indices);
    arrfree(layout->models);
    arrfree(layout->model_clips);
    arrfree(layout->model_twins);
    arrfree(layout->batches);
    arrfree(layout->objects);
    arrfree(layout->scene_objects);
    arrfree(layout->groups);
    *layout = (Layout){0};
}

Run layout_groups(const Layout *layout, Tier first, Tier last)
{
    return (Run){layout->first_group[first],
                 layout->first_group[last + 1] - layout->first_group[first]};
}

static uint32_t first_object(const Layout *layout, uint32_t group)
{
    return group < count_of(layout->groups) ? layout->groups[group].first_object
                                            : count_of(layout->objects);
}

Run layout_objects(const Layout *layout, Tier first, Tier last)
{
    const uint32_t start = first_object(layout, layout->first_group[first]);
    return (Run){start, first_object(layout, layout->first_group[last + 1]) - start};
}

uint32_t *layout_stored_at(const Layout *layout)
{
    uint32_t *stored_at = allocate(count_of(layout->objects), sizeof *stored_at);
    for (uint32_t i = 0; i < count_of(layout->objects); i++)
        stored_at[layout->scene_objects[i]] = i;
    return stored_at;
}
