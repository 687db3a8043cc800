#include "app/lab/clearance.h"

#include "base/parallel.h"
#include "lib/layout/reference.h"
#include "lib/layout/view.h"

typedef struct {
    Layout layout;
    GpuView *views;
    float margin;
    bool *is_close; // per object of the scene
} MarginSearch;

static bool is_near_a_boundary(const MarginSearch *search, const GpuView *view,
                               const GpuObject *object)
{
    const Sphere sphere = reference_sphere(&search->layout, view, object);
    const float slack = search->margin * (glms_vec3_norm(sphere.center) + sphere.radius);
    const Sphere larger = {sphere.center, sphere.radius + slack};
    const Sphere smaller = {sphere.center, sphere.radius - slack};
    if (!reference_in_frustum(view, larger))
        return false;
    return !reference_in_frustum(view, smaller) ||
           reference_in_range(view, larger) != reference_in_range(view, smaller) ||
           reference_batch(&search->layout, view, object, larger) !=
               reference_batch(&search->layout, view, object, smaller);
}

static void find_close_calls(void *context, uint32_t first, uint32_t end)
{
    const MarginSearch *search = context;
    for (uint32_t camera = 0; camera < count_of(search->views); camera++)
        for (uint32_t i = first; i < end; i++)
            if (is_near_a_boundary(search, &search->views[camera], &search->layout.objects[i]))
                search->is_close[search->layout.scene_objects[i]] = true;
}

void remove_close_calls(Scene *scene, const LabScene *drawn, float margin)
{
    MarginSearch search = {.margin = margin};
    // If this fails, so will the layout that the check builds, and that one says why.
    if (!layout_build(&search.layout, scene, (ShapeOptions){.lods = drawn->lod_error > 0},
                      &(Error){""}))
        return;
    for (uint32_t i = 0; i < count_of(scene->cameras); i++)
        arrput(search.views,
               view_pack(&(ViewDescription){scene->cameras[i], drawn->width, drawn->height,
                                            .max_distance = scene->draw_distance,
                                            .lod_error = drawn->lod_error}));
    search.is_close = allocate(count_of(scene->objects), sizeof *search.is_close);
    parallel_slices(count_of(scene->objects), find_close_calls, &search);
    layout_free(&search.layout);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        if (!search.is_close[i])
            scene->objects[kept++] = scene->objects[i];
    arrsetlen(scene->objects, kept);
    free(search.is_close);
    arrfree(search.views);
}
