// A bindless handle must be the same for a whole work group, so a tile of 8 x 8 pixels takes its
// materials one at a time, each with the pixels that show it. The includer defines TILE_LISTS.
#include "shared/core.h"

layout(local_size_x = 8, local_size_y = 8) in;

const uint TILE_PIXELS = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
shared uint pixel_materials[TILE_LISTS][TILE_PIXELS];

#if defined(DIVERGENT_HANDLES) || (defined(SOFTWARE) && !defined(BINDLESS))
// There, any invocation may sample any map, so one round shades all pixels.
void find_runs(uint lists)
{
}

uvec2 runs_of(uint list)
{
    return uvec2(1, 0);
}

uint take_run(uint list, inout uvec2 runs)
{
    runs = uvec2(0);
    return pixel_materials[list][gl_LocalInvocationIndex];
}
#else
shared uint run_starts[TILE_LISTS][2]; // a bit for each pixel

// Marks where each run of one material starts in pixel_materials, which every invocation has filled
// in. A material's first run then shades all of its pixels, and its later ones find none waiting, so
// that no round needs a barrier.
void find_runs(uint lists)
{
    uint lane = gl_LocalInvocationIndex;
    if (lane < 2 * lists)
        run_starts[lane / 2][lane % 2] = 0;
    barrier();
    for (uint list = 0; list < lists; list++) {
        uint material = pixel_materials[list][lane];
        if (material != NO_MATERIAL && (lane == 0 || pixel_materials[list][lane - 1] != material))
            atomicOr(run_starts[list][lane / 32], 1u << lane % 32);
    }
    barrier();
}

uvec2 runs_of(uint list)
{
    return uvec2(run_starts[list][0], run_starts[list][1]);
}

// Takes the first of the runs, and returns its material: the same in every invocation.
uint take_run(uint list, inout uvec2 runs)
{
    uint pixel = runs.x != 0 ? findLSB(runs.x) : 32 + findLSB(runs.y);
    runs &= runs - uvec2(runs.x != 0, runs.x == 0);
    return pixel_materials[list][pixel];
}
#endif
