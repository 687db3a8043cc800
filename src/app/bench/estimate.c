#include "app/bench/estimate.h"

#include "app/methods/cpu_list.h"
#include "app/methods/methods.h"
#include "base/random.h"
#include "lib/frame.h"

enum { MOST_SAMPLES = 16384 };

static const uint32_t GPU_ONLY = CULL_OCCLUSION | CULL_CLUSTER;

// One object from each run of neighbours, so that every part of the scene is heard.
static double triangles_in_view(const Layout *layout, const GpuView *view, bool submits_all)
{
    const uint32_t count = count_of(layout->objects), stride = count / MOST_SAMPLES + 1;
    const float cone = view_cone(view);
    Random random = {1};
    double triangles = 0;
    for (uint32_t first = 0; first < count; first += stride) {
        const uint32_t run = MIN(stride, count - first);
        const GpuObject *object = &layout->objects[first + random_below(&random, run)];
        const uint32_t batch = submits_all ? unculled_batch(layout, view, cone, object,
                                                            reference_sphere(layout, view, object))
                                           : reference_cull(layout, view, object).batch;
        if (batch != NO_BATCH)
            triangles += run * (layout->batches[batch].index_count / 3.0);
    }
    return triangles;
}

static void learn_from(const Row *timed, const Row *row, double in_view, Workload *workload)
{
    const FrameReport *most = &timed->heaviest;
    double triangles;
    if (timed->cull == row->cull && timed->lod_error == row->lod_error)
        triangles = (double)most->drawn_triangles;
    else if (timed->cull & row->cull & CULL_OCCLUSION)
        triangles = in_view * most->drawn_objects / MAX(most->drawn_objects + most->occluded, 1);
    else
        return;
    workload->triangles = fmin(workload->triangles, triangles);
    workload->is_upper_bound = false;
}

Workload estimate_workload(const Renderer *r, const Viewpoint *viewpoint, const Row *row,
                           const Row *timed, uint32_t timed_count)
{
    const Method *method = row->settings.method;
    const GpuView view = frame_view(r, &row->settings, viewpoint).gpu;
    const double in_view = triangles_in_view(r->layout, &view, method->submits_all);
    Workload workload = {.triangles = in_view,
                         .calls = method == &PER_OBJECT ? layout_shown_objects(r->layout) : 0,
                         .is_upper_bound = (row->cull & GPU_ONLY) && !row->variant};
    for (uint32_t i = 0; i < timed_count; i++)
        if (row_is_timed(&timed[i]))
            learn_from(&timed[i], row, in_view, &workload);
    return workload;
}

double estimate_seconds(const Workload *workload, const Machine *machine)
{
    return workload->triangles / machine->triangles_a_second +
           workload->calls * machine->plain.finished_us * 1e-6;
}

Machine slow_machine(bool software)
{
    return (Machine){.plain.finished_us = software ? 20 : 3,
                     .triangles_a_second = software ? 5e5 : 5e7};
}
