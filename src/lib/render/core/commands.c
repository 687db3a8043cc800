#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/scan/compaction.h"

void dispatch_commands(Renderer *r, const char *shader)
{
    const uint32_t batch_count = count_of(r->layout->batches);
    use_compute(r, shader, NULL);
    glUniform1ui(0, batch_count);
    dispatch_items(batch_count);
}

void dispatch_scatter(Renderer *r)
{
    use_compute(r, "core/scatter.comp", NULL);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, survivors));
}

void write_commands_with(Renderer *r, const char *shader)
{
    pass_begin(&r->reports, PASS_CULL);
    dispatch_commands(r, shader);
    glMemoryBarrier(AFTER_COMMANDS);
    dispatch_scatter(r);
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
