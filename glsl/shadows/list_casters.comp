// The compute rasteriser's pass 1, one work group: numbers the packs of the commands' triangles.
#include "core/dispatch_of.glsl"
#include "draw/mesh_data.glsl"
#include "draw/read_commands.glsl"
#include "shadows/caster_lists.glsl"
#include "shared/scan.h"

layout(local_size_x = SCAN_TILE) in;
#include "scan/prefix_sum.glsl"

layout(std430) readonly buffer Counters { GpuCounters counters; };
layout(location = 0) uniform uint first_stream_index;
layout(location = 1) uniform uint stream_indices;

// A double-sided batch holds its backs and then its fronts. Either half casts the whole shadow.
GpuCasterRun run_of(DrawElementsCommand command)
{
    bool is_batch = command.first_index - first_stream_index >= stream_indices;
    bool has_backs = unpack_direction(vertices[command.base_vertex + indices[command.first_index]].normal).w < 0;
    uint skipped = is_batch && has_backs ? command.index_count / 2 : 0;
    return GpuCasterRun(0, command.first_index + skipped, (command.index_count - skipped) / 3);
}

void main()
{
    uint packs = 0;
    for (uint first = 0; first < counters.draw_count; first += SCAN_TILE) {
        uint index = first + gl_LocalInvocationIndex, own = 0, total;
        GpuCasterRun run;
        if (index < counters.draw_count) {
            run = run_of(commands[index]);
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
