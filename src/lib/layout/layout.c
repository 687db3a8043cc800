#include "lib/layout/layout.h"

#include "lib/layout/animation/motion.h"
#include "lib/layout/batches.h"
#include "lib/layout/geometry.h"
#include "lib/layout/materials/features.h"
#include "lib/layout/objects.h"
#include "lib/layout/shapes.h"

bool layout_build(Layout *layout, const Scene *scene, ShapeOptions options, Error *error)
{
    *layout = (Layout){.scene = scene};
    Motion motion = motion_analyse(scene);

    uint32_t *object_models = assign_models(layout, &motion);
    const bool ok =
        shapes_build(&layout->shapes, scene, options, error) && pack_geometry(layout, error);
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

bool layout_has_pages(const Layout *layout)
{
    for (uint32_t i = 0; i < count_of(layout->shapes); i++)
        if (layout->shapes[i].paged)
            return true;
    return false;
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

uint32_t tier_of(const Material *material, bool casts_no_shadow)
{
    if (material_is_blended(material))
        return casts_no_shadow || material->transmission > 0 ? TIER_CLEAR : TIER_BLENDED;
    return casts_no_shadow ? TIER_NOT_CASTING : TIER_CASTING;
}

uint32_t model_flags(const Mesh *mesh, const Material *material)
{
    return material_kind(material) | (mesh_deforms(mesh) ? MODEL_DEFORMS : 0);
}

uint32_t *layout_stored_at(const Layout *layout)
{
    uint32_t *stored_at = allocate(count_of(layout->objects), sizeof *stored_at);
    // Backwards, since a slot that an edit has added may repeat the number of an object that is
    // gone.
    for (uint32_t i = count_of(layout->objects); i-- > 0;)
        stored_at[layout->scene_objects[i]] = i;
    return stored_at;
}
