#include "lib/reports.h"

#include <string.h>

void reports_create(Reports *reports)
{
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLsizeiptr bytes = REPORT_RING * sizeof(GpuStatistics);
    glCreateBuffers(1, &reports->buffer);
    glObjectLabel(GL_BUFFER, reports->buffer, -1, "report ring");
    glNamedBufferStorage(reports->buffer, bytes, NULL, access);
    reports->mapped = glMapNamedBufferRange(reports->buffer, 0, bytes, access);
    for (int i = 0; i < REPORT_RING; i++)
        timeline_create(&reports->ring[i].timeline);
}

void reports_destroy(Reports *reports)
{
    for (int i = 0; i < REPORT_RING; i++) {
        glDeleteSync(reports->ring[i].fence);
        timeline_destroy(&reports->ring[i].timeline);
    }
    glDeleteBuffers(1, &reports->buffer);
}

static PendingReport *current(Reports *reports)
{
    return &reports->ring[reports->frames % REPORT_RING];
}

void reports_begin_frame(Reports *reports, Gpu *gpu)
{
    if (reports->frames - reports->taken == REPORT_RING)
        reports->taken++;
    gpu->timeline = &current(reports)->timeline;
    timeline_begin(gpu->timeline, reports->timing);
}

FrameReport *reports_end_frame(Reports *reports, Gpu *gpu, Buffer *statistics, uint32_t objects)
{
    PendingReport *pending = current(reports);
    timeline_end(&pending->timeline);
    gpu->timeline = NULL;
    buffer_copy(gpu, statistics, 0, sizeof(GpuStatistics), reports->buffer,
                reports->frames % REPORT_RING * sizeof(GpuStatistics));
    glDeleteSync(pending->fence);
    pending->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    pending->objects = objects;
    pending->report = (FrameReport){.draw_calls = gpu->draw_calls};
    memcpy(pending->report.pass_cpu_ms, pending->timeline.cpu_ms, sizeof pending->timeline.cpu_ms);
    reports->frames++;
    return &pending->report;
}

static void add_times(FrameReport *report, Timeline *timeline)
{
    timeline_resolve(timeline);
    report->stretch_count = timeline->count;
    memcpy(report->stretches, timeline->stretches, sizeof report->stretches);
    for (uint32_t i = 0; i < timeline->count; i++) {
        report->pass_ms[timeline->stretches[i].kind] += timeline->stretches[i].ms;
        report->gpu_ms += timeline->stretches[i].ms;
    }
    report->cull_ms = report->pass_ms[PASS_CULL] + report->pass_ms[PASS_CLUSTERS];
}

static void add_counts(FrameReport *report, const GpuStatistics *counted, uint32_t objects)
{
    report->commands = counted->commands;
    report->drawn_objects = counted->objects;
    report->drawn_triangles = (uint64_t)counted->triangles[1] << 32 | counted->triangles[0];
    report->too_far = counted->too_far;
    report->occluded = counted->occluded;
    report->clusters_tested = counted->clusters_tested;
    report->clusters_drawn = counted->clusters_drawn;
    // The commonest fate is what remains, so that it costs the GPU no atomic.
    report->outside_frustum = objects - report->drawn_objects - report->too_far - report->occluded;
}

bool reports_take(Reports *reports, bool wait, FrameReport *report)
{
    if (reports->taken == reports->frames)
        return false;
    const uint64_t slot = reports->taken % REPORT_RING;
    PendingReport *pending = &reports->ring[slot];
    while (glClientWaitSync(pending->fence, 0, wait ? 1000000000 : 0) == GL_TIMEOUT_EXPIRED)
        if (!wait)
            return false;
    reports->taken++;
    *report = pending->report;
    add_times(report, &pending->timeline);
    add_counts(report, &reports->mapped[slot], pending->objects);
    return true;
}

FrameReport reports_take_last(Reports *reports)
{
    FrameReport report = {0};
    if (reports->frames > 0)
        reports->taken = reports->frames - 1;
    reports_take(reports, true, &report);
    return report;
}
