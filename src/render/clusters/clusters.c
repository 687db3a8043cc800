#include "render/clusters/clusters.h"

#include "layout/cluster/gain.h"
#include "render/clusters/lists.h"
#include "render/compute.h"
#include "render/core/passes.h"
#include "render/methods/methods.h"
#include "render/shading.h"

// Each pass reads the last one's lists, and its own size from them.
#define AFTER_PASS (GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

typedef struct {
    bool can_pay, forced;
    bool running, claims_all, rasterises; // in this view
} ClusterStage;

static void create(Renderer *r, void *part)
{
    ((ClusterStage *)part)->can_pay = clusters_can_pay(r->layout);
}

static const PartKind STAGE = {.size = sizeof(ClusterStage), .create = create};

static bool shows_clusters(const View *view)
{
    return view->show == SHOW_CLUSTERS || view->show == SHOW_RASTERISER;
}

void force_clusters(Renderer *r, const GpuClusterLimits *most)
{
    ((ClusterStage *)renderer_part(r, &STAGE))->forced = true;
    cluster_lists(r, most);
}

bool meshes_fit_storage_blocks(const Renderer *r)
{
    return MAX(bytes_of(r->layout->vertices), bytes_of(r->layout->indices)) <=
           r->gl->can.storage_block_bytes;
}

void begin_clusters(Renderer *r, const View *view)
{
    ClusterStage *stage = renderer_part(r, &STAGE);
    const bool asked = view->cull & CULL_CLUSTER;
    stage->rasterises = r->settings.method->own_rasteriser && view->show != SHOW_DEPTH_ONLY;
    stage->claims_all = stage->rasterises || stage->forced || view->show == SHOW_CLUSTERS;
    stage->running = stage->rasterises || (asked && (stage->can_pay || stage->claims_all));
    if (!stage->running && !shows_clusters(view))
        return;
    const GpuClusterLimits *limits = cluster_lists(r, NULL);
    stage->running &= limits->pieces > 0;
    buffer_zero(&r->buffers, BUFFER_CLUSTER_COUNTERS, sizeof(GpuClusterCounters));
    if (!shows_clusters(view))
        return;
    const size_t bytes =
        ((size_t)limits->object_count + limits->stream_indices / 3) * sizeof(uint32_t);
    if (!r->buffers.storage[BUFFER_CLUSTER_TAGS])
        buffer_create(&r->buffers, BUFFER_CLUSTER_TAGS,
                      &(BufferDescription){"cluster tags", .bytes = bytes});
    buffer_zero(&r->buffers, BUFFER_CLUSTER_TAGS, bytes);
}

static void run_over(Renderer *r, size_t list, const char *shader, const char *defines)
{
    use_compute(r, shader, defines);
    dispatch_indirect(r, BUFFER_CLUSTER_COUNTERS, list);
}

static void claim(Renderer *r, bool all)
{
    use_compute(r, "clusters/claim.comp", NULL);
    glUniform1i(0, all);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, survivors));
}

static void cull_triangles(Renderer *r, bool occlusion, bool rasterise)
{
    if (rasterise) // it samples alpha masks, so it needs the scene's defines
        use_shading_program(r, SHOW_DEPTH_ONLY,
                            &(ProgramName){{"clusters/cull_triangles.comp"},
                                           occlusion ? "ATOMICS_64 OCCLUSION" : "ATOMICS_64"});
    else
        use_compute(r, "clusters/cull_triangles.comp", occlusion ? "OCCLUSION" : "");
    dispatch_indirect(r, BUFFER_CLUSTER_COUNTERS, offsetof(GpuClusterCounters, cluster_tasks));
}

void write_culled_commands(Renderer *r, const View *view)
{
    const ClusterStage *stage = renderer_part(r, &STAGE);
    if (!stage->running) {
        write_commands(r);
        return;
    }
    const bool occlusion = view->cull & CULL_OCCLUSION;
    const char *tags = shows_clusters(view) ? "CLUSTER_TAGS" : "";

    pass_begin(&r->reports, PASS_CLUSTERS);
    claim(r, stage->claims_all);
    glMemoryBarrier(AFTER_PASS);
    run_over(r, offsetof(GpuClusterCounters, span_tasks), "clusters/cull_clusters.comp",
             occlusion ? "OCCLUSION" : "");
    glMemoryBarrier(AFTER_PASS);
    cull_triangles(r, occlusion, stage->rasterises);
    glMemoryBarrier(AFTER_PASS);

    // Large objects tend to be near, so their commands go first and hide more of the rest.
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, COUNTER_DRAW_COUNT,
                     r->buffers.storage[BUFFER_COUNTERS]);
    run_over(r, offsetof(GpuClusterCounters, pieces), "clusters/piece_commands.comp", tags);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT);

    run_over(r, offsetof(GpuClusterCounters, cluster_tasks), "clusters/write_indices.comp", tags);
    write_commands(r); // it needs none of those indices, so the two can run side by side
    glMemoryBarrier(GL_ELEMENT_ARRAY_BARRIER_BIT);
    pass_end(&r->reports);
}
