#include "render/compute.h"
#include "render/core/barriers.h"
#include "render/core/passes.h"
#include "render/scan/compaction.h"

void write_commands_with(Renderer *r, const char *shader)
{
    const uint32_t batch_count = count_of(r->layout->batches);
    pass_begin(&r->reports, PASS_CULL);

    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, COUNTER_DRAW_COUNT,
                     r->buffers.storage[BUFFER_COUNTERS]);
    use_compute(r, shader, NULL);
    glUniform1ui(0, batch_count);
    dispatch_items(batch_count);
    glMemoryBarrier(AFTER_COMMANDS);

    use_compute(r, "core/scatter.comp", NULL);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, survivors));
    glMemoryBarrier(AFTER_SCATTER);
    pass_end(&r->reports);
}

void write_commands(Renderer *r)
{
    if (r->settings.compaction == COMPACTION_SCAN)
        scan_commands(r);
    else
        write_commands_with(r, "core/write_commands.comp");
}
