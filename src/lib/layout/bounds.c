#include "lib/layout/bounds.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "lib/layout/dispatch.h"

// Rounding grows with the coordinates, not with the size of the box.
static float slack(Box box)
{
    return 0x1p-19f *
           glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.low), glms_vec3_abs(box.high)));
}

static float length(vec3s v)
{
    return hypotf(hypotf(v.x, v.y), v.z);
}

Bounds bounds_of_box(Box box)
{
    if (box_is_empty(box))
        return (Bounds){.stretch = 1};
    const vec3s extent = glms_vec3_adds(box_extent(box), slack(box));
    return (Bounds){box_center(box), extent, length(extent), 1};
}

enum { RUN_INDICES = 1 << 18 }; // one thread's share

typedef struct {
    const Mesh *mesh;
    vec3s center;
    struct Reach {
        Box box;
        float farthest_squared;
    } * runs;
} Measuring;

static void measure_run(void *context, uint32_t run)
{
    const Measuring *job = context;
    const Mesh *mesh = job->mesh;
    struct Reach reach = {box_empty(), 0};
    const uint32_t *indices = mesh->indices + (size_t)run * RUN_INDICES;
    const uint32_t count = MIN(RUN_INDICES, count_of(mesh->indices) - run * RUN_INDICES);
    for (uint32_t i = 0; i < count; i++) {
        const vec3s position = mesh->vertices[indices[i]].position;
        reach.box = box_with(reach.box, position);
        reach.farthest_squared =
            MAX(reach.farthest_squared, glms_vec3_distance2(position, job->center));
    }
    job->runs[run] = reach;
}

static struct Reach reach_from(const Mesh *mesh, vec3s center)
{
    const uint32_t count = divide_rounding_up(count_of(mesh->indices), RUN_INDICES);
    Measuring job = {mesh, center, allocate(count, sizeof *job.runs)};
    parallel_for(count, measure_run, &job);
    struct Reach all = {box_empty(), 0};
    for (uint32_t i = 0; i < count; i++)
        all = (struct Reach){box_union(all.box, job.runs[i].box),
                             MAX(all.farthest_squared, job.runs[i].farthest_squared)};
    free(job.runs);
    return all;
}

Confines confines_of(const Mesh *mesh)
{
    const Box box = reach_from(mesh, v3(0, 0, 0)).box;
    const float farthest_squared = reach_from(mesh, box_center(box)).farthest_squared;
    // A coarse level of a ball covers as many pixels only if its corners stick out of the ball.
    const bool has_levels = count_of(mesh->indices) > 3 * MAX_UNSIMPLIFIED;
    const float least = has_levels ? 0.66f * glms_vec3_norm(box_extent(box)) : 0;
    return (Confines){box, MAX(sqrtf(farthest_squared), least)};
}

Bounds bounds_of_mesh(const Mesh *mesh)
{
    const Confines exact = confines_of(mesh);
    Bounds bounds = bounds_of_box(exact.box);
    if (isnormal(exact.radius * exact.radius)) // else the box's own sphere stands
        bounds.radius = exact.radius + 2 * slack(exact.box);
    return bounds;
}
