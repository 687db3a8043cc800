#include "lib/streaming.h"

#include <string.h>

#include "lib/passes/antialias.h"
#include "lib/world/whole_levels.h"

enum {
    // A page stays this many frames after it was wanted. Views take turns, and so do the samples of
    // anti-aliasing.
    KEPT_FRAMES = AA_SAMPLES,
    // Pages that take no more are all read before the first frame, in a few hundredths of a second.
    MOST_BYTES_READ_AT_ONCE = 64 << 20,
    USUAL_BUDGET = 1 << 30, // where the driver does not say how much memory there is
    SHARE_OF_MEMORY = 4,    // else a quarter of that
};

// The most that the pages' buffer may hold.
static uint64_t page_bytes_allowed(const Renderer *r)
{
    const Capabilities *can = &r->gpu.gl->can;
    const uint64_t readable = MIN(can->storage_block_bytes, (uint64_t)INT32_MAX);
    if (r->streaming.budget == 0)
        return MIN(can->memory_bytes ? can->memory_bytes / SHARE_OF_MEMORY : USUAL_BUDGET,
                   readable);
    const uint64_t budget = (uint64_t)r->streaming.budget << 20;
    return MIN(budget - MIN(unpaged_geometry_bytes(&r->scene), budget), readable);
}

PageReport renderer_pages(const Renderer *r)
{
    const Residency *residency = &r->scene.streamer.residency;
    const uint64_t unpaged = unpaged_geometry_bytes(&r->scene);
    PageReport report = {.all = residency->page_count,
                         .resident = residency->resident_count,
                         .geometry_bytes = unpaged + residency->resident_units * PAGE_UNIT_BYTES,
                         .budget_bytes = r->streaming.budget > 0
                                             ? (uint64_t)r->streaming.budget << 20
                                             : unpaged + page_bytes_allowed(r)};
    for (uint32_t i = 0; i < count_of(residency->missing); i++)
        report.missing += residency->states[residency->missing[i]].place.count == 0;
    // Until then the room may be held by pages that an earlier view wanted.
    report.budget_is_too_small = r->streaming.starved_frames > 2 * KEPT_FRAMES ||
                                 report.geometry_bytes > report.budget_bytes;
    return report;
}

static void take_feedback(Renderer *r, bool wait)
{
    Streaming *streaming = &r->streaming;
    Feedback *feedback = &streaming->feedback;
    for (const GpuClusterCounters *counters; (counters = feedback_take(feedback, wait));) {
        const GpuClusterLimits *limits = &streaming->limits[(feedback->taken - 1) % FEEDBACK_RING];
        const ListState lists = lists_follow_demand(&r->scene.sizing, *limits, counters->demand);
        if (lists.grows)
            gpu_scene_size_lists(&r->scene, &r->gpu, r->layout);
        const bool has_grown =
            memcmp(limits, &r->scene.limits, offsetof(GpuClusterLimits, first_stream_index)) != 0;
        streaming->overflowed = lists.overflowed && has_grown;
        streaming->has_a_list_at_its_most |= lists.overflowed && !has_grown;
        residency_want(&r->scene.streamer.residency, (const uint32_t *)(counters + 1),
                       (uint32_t)((feedback->bytes - sizeof *counters) / sizeof(uint32_t)));
    }
}

static void update_streamer(Renderer *r, StreamWait wait)
{
    Streamer *streamer = &r->scene.streamer;
    const bool could_read = !streamer->cannot_read;
    streamer_update(streamer, &r->gpu, wait);
    if (could_read && streamer->cannot_read)
        gl_fail(r->gpu.gl, &(Error){UNREADABLE_PAGE});
}

static bool every_view_has_the_stage(const Settings *settings)
{
    const Settings used = settings_in_use(settings);
    return used.cull & CULL_CLUSTER ||
           (used.method->rasteriser == RASTERISER_COMPUTE && !used.shadows);
}

void streaming_begin_frame(Renderer *r, const Settings *settings)
{
    Streaming *streaming = &r->streaming;
    GpuScene *scene = &r->scene;
    Streamer *streamer = &scene->streamer;
    Residency *residency = &streamer->residency;
    if (scene->may_lack_whole_levels)
        gpu_scene_add_clusters(scene, &r->gpu, r->layout);

    const uint32_t budget_before = streaming->budget;
    streaming->budget = settings->geometry_budget;
    residency->capacity = (uint32_t)(page_bytes_allowed(r) / PAGE_UNIT_BYTES);
    if (streaming->budget != budget_before && streamer->pages->bytes > page_bytes_allowed(r))
        streamer_clear(streamer, &r->gpu);
    if (streamer->has_new_meshes || streaming->waits_for_pages) {
        const bool is_quick =
            r->reports.frames == 0 &&
            residency->estimated_units * PAGE_UNIT_BYTES <= MOST_BYTES_READ_AT_ONCE;
        update_streamer(r,
                        is_quick || streaming->waits_for_pages ? WAIT_FOR_ALL : WAIT_FOR_MISSING);
    }
    streaming->waits_for_pages = false;

    take_feedback(r, false);
    if (!every_view_has_the_stage(settings) || scene->limits.instances == 0 ||
        streaming->has_a_list_at_its_most)
        add_whole_levels(scene, &r->gpu, r->layout);
    r->edits += streaming->pages_seen != streamer->arrivals_so_far;
    streaming->pages_seen = streamer->arrivals_so_far;
}

void stream_pages(Renderer *r)
{
    Streamer *streamer = &r->scene.streamer;
    Residency *residency = &streamer->residency;
    if (residency->resident_count < residency->page_count && !r->streaming.has_caught_up) {
        gpu_time_as(&r->gpu, PASS_CLUSTERS);
        residency->keeps_from = residency->now - MIN(residency->now, KEPT_FRAMES - 1);
        update_streamer(r, WAIT_FOR_NOTHING);
    }
    r->streaming.starved_frames = streamer->is_starved ? r->streaming.starved_frames + 1 : 0;
}

PageReport streaming_end_frame(Renderer *r)
{
    Streaming *streaming = &r->streaming;
    Buffer *counters = r->lists.clusters.counters;
    if (counters->bytes > 0 && feedback_send(&streaming->feedback, &r->gpu, counters)) {
        streaming->limits[(streaming->feedback.sent - 1) % FEEDBACK_RING] = r->scene.limits;
        buffer_zero(&r->gpu, counters, counters->bytes);
    }
    streaming->has_caught_up = false;
    return renderer_pages(r);
}

Completeness renderer_catch_up(Renderer *r, CatchUp how)
{
    Streamer *streamer = &r->scene.streamer;
    Residency *residency = &streamer->residency;
    const bool had_all_levels = !r->scene.may_lack_whole_levels;
    const bool could_grow = !r->streaming.has_a_list_at_its_most;
    r->streaming.overflowed = false;
    take_feedback(r, true);
    r->streaming.has_caught_up = true;
    if (!how.same_picture)
        residency->keeps_from = residency->now;

    const bool lacked_pages = renderer_pages(r).missing > 0;
    const uint64_t arrivals_before = streamer->arrivals_so_far;
    update_streamer(r, how.fills ? WAIT_FOR_ALL : WAIT_FOR_MISSING);
    if (streamer->is_starved && streamer->arrivals_so_far == arrivals_before)
        return FRAME_EXCEEDS_BUDGET;
    const bool lacked_levels = could_grow && r->streaming.has_a_list_at_its_most && !had_all_levels;
    return lacked_pages || lacked_levels || r->streaming.overflowed ? FRAME_CAN_IMPROVE
                                                                    : FRAME_IS_COMPLETE;
}

void renderer_prepare_whole_draw(Renderer *r)
{
    if (r->streaming.budget == 0 && residency_could_hold_all(&r->scene.streamer.residency))
        add_whole_levels(&r->scene, &r->gpu, r->layout);
}
