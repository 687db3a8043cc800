#include "lib/layout/reference.h"

static float exact_dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static float height_above(vec4s plane, vec3s point)
{
    return exact_dot(plane.raw, point.raw) + plane.w;
}

Sphere reference_sphere(const Layout *layout, const GpuView *view, const GpuObject *object)
{
    const GpuModel *model = &layout->models[object->model];
    Sphere sphere = {.radius = model->radius * object->scale};
    for (int i = 0; i < 3; i++)
        sphere.center.raw[i] = exact_dot(object->rows[i].raw, model->center.raw) +
                               (object->rows[i].w - view->eye.raw[i]);
    return sphere;
}

bool reference_in_frustum(const GpuView *view, Sphere sphere)
{
    for (int i = 0; i < 6; i++)
        if (height_above(view->planes[i], sphere.center) < -sphere.radius)
            return false;
    return true;
}

bool reference_in_range(const GpuView *view, Sphere sphere)
{
    const float reach = view->max_distance + sphere.radius;
    return exact_dot(sphere.center.raw, sphere.center.raw) <= reach * reach;
}

uint32_t reference_batch(const Layout *layout, const GpuView *view, const GpuObject *object,
                         Sphere sphere)
{
    const GpuModel *model = &layout->models[object->model];
    const float nearest_depth = exact_dot(view->forward.raw, sphere.center.raw) - sphere.radius;
    const float allowed = view->lod_slope * MAX(nearest_depth, 0) + view->lod_floor;
    uint32_t lod = 1;
    while (lod < model->lod_count &&
           layout->batches[model->first_batch + lod].error * object->scale < allowed)
        lod++;
    return model->first_batch + lod - 1;
}

Verdict reference_cull(const Layout *layout, const GpuView *view, const GpuObject *object)
{
    const Sphere sphere = reference_sphere(layout, view, object);
    if (!(object_tier(layout, object) & view->tiers) || !reference_in_frustum(view, sphere))
        return (Verdict){OUTSIDE_FRUSTUM, NO_BATCH};
    if (!reference_in_range(view, sphere))
        return (Verdict){TOO_FAR, NO_BATCH};
    return (Verdict){KEPT, reference_batch(layout, view, object, sphere)};
}

Margins reference_margins(const GpuView *view, Sphere sphere)
{
    Margins margins = {INFINITY,
                       view->max_distance + sphere.radius - glms_vec3_norm(sphere.center)};
    for (int i = 0; i < 6; i++)
        margins.frustum =
            fminf(margins.frustum, height_above(view->planes[i], sphere.center) + sphere.radius);
    return margins;
}
