// The compute rasteriser's pass 1, one work group: numbers the packs of the commands' triangles.
#include "core/dispatch_of.glsl"
#include "draw/read_commands.glsl"
#include "shadows/caster_lists.glsl"
#include "shared/scan.h"

layout(local_size_x = SCAN_TILE) in;
#include "scan/prefix_sum.glsl"

layout(std430) readonly buffer Counters { GpuCounters counters; };
void main()
{
    uint packs = 0;
    for (uint first = 0; first < counters.draw_count; first += SCAN_TILE) {
        uint index = first + gl_LocalInvocationIndex, own = 0, total;
        GpuCasterRun run;
        if (index < counters.draw_count) {
            run = GpuCasterRun(0, commands[index].first_index, commands[index].index_count / 3);
            own = (run.triangle_count * commands[index].instance_count + CASTER_PACK - 1) / CASTER_PACK;
        }
        run.first_pack = packs + prefix_sum(own, total);
        packs += total;
        if (index < counters.draw_count)
            runs[index] = run;
    }
    if (gl_LocalInvocationIndex == 0) {
        pack_list = GpuList(dispatch_of(packs), packs);
        block_list = GpuList(DispatchCommand(0, 0, 0), 0);
    }
}
