#include "lib/passes/animate.h"

#include <string.h>

#include "lib/gpu/pass.h"

void animate(Gpu *gpu, const GpuScene *scene, bool at_rest, double seconds)
{
    gpu_time_as(gpu, PASS_ANIMATE);
    Pass pass = {.shaders = {"animation/move_objects.comp"},
                 .reads = {scene->keys, scene->movers},
                 .writes = {scene->objects},
                 .parameters = {scene->mover_count, at_rest},
                 .groups = per_item(scene->mover_count)};
    memcpy(&pass.parameters[2], &seconds, sizeof seconds);
    run_pass(gpu, &pass);
}
