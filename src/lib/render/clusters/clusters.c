#include "lib/render/clusters/clusters.h"

#include "app/methods/methods.h"
#include "lib/layout/cluster/gain.h"
#include "lib/render/clusters/lists.h"
#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/pyramid.h"
#include "lib/render/shading.h"

// Each pass reads the last one's lists, and its own size from them.
#define AFTER_PASS (GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

typedef struct {
    ClusterGain gain;
    bool forced;
} ClusterStage;

static void create(Renderer *r, void *part)
{
    ((ClusterStage *)part)->gain = cluster_gain(r->layout);
}

static const PartKind STAGE = {.size = sizeof(ClusterStage), .create = create};

static bool rasterises(const Renderer *r, const View *view)
{
    return r->settings.method->own_rasteriser && view->show != SHOW_DEPTH_ONLY;
}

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

static void clear_tags(Renderer *r)
{
    const GpuClusterLimits *limits = cluster_lists(r, NULL);
    const size_t bytes =
        ((size_t)limits->object_count + limits->stream_indices / 3) * sizeof(uint32_t);
    buffer_reserve(&r->buffers, BUFFER_CLUSTER_TAGS, "cluster tags", bytes);
    buffer_zero(&r->buffers, BUFFER_CLUSTER_TAGS, bytes);
}

void begin_clusters(Renderer *r, View *view)
{
    if (shows_clusters(view))
        clear_tags(r);
    const ClusterStage *stage = renderer_part(r, &STAGE);
    const bool asked = view->cull & CULL_CLUSTER, shadow = view->show == SHOW_DEPTH_ONLY;
    const bool insists = stage->forced || view->show == SHOW_CLUSTERS ||
                         (r->settings.method->clusters_always_pay && !shadow);
    const bool takes_all = rasterises(r, view) || (asked && insists);
    const bool may_pay = asked && clusters_may_pay(&stage->gain, r->settings.lod_error, shadow);

    view->cull &= ~(uint32_t)CULL_CLUSTER;
    if (!(takes_all || may_pay) || cluster_lists(r, NULL)->pieces == 0)
        return;
    view->cull |= CULL_CLUSTER;
    const GpuClusterPolicy policy = takes_all ? (GpuClusterPolicy){0} : cluster_policy(shadow);
    uniforms_write(&r->buffers, UNIFORMS_CLUSTER_POLICY, &policy, sizeof policy);
    buffer_zero(&r->buffers, BUFFER_CLUSTER_COUNTERS, sizeof(GpuClusterCounters));
}

static void run_over(Renderer *r, size_t list, const char *shader, const char *defines)
{
    use_compute(r, shader, defines);
    dispatch_indirect(r, BUFFER_CLUSTER_COUNTERS, list);
}

static void cull_triangles(Renderer *r, const View *view)
{
    const bool occlusion = view->cull & CULL_OCCLUSION;
    if (rasterises(r, view)) // it samples alpha masks, so it needs the scene's defines
        use_shading_program(r, SHOW_DEPTH_ONLY,
                            &(ProgramName){{"clusters/cull_triangles.comp"},
                                           occlusion ? "ATOMICS_64 OCCLUSION" : "ATOMICS_64"});
    else
        use_compute(r, "clusters/cull_triangles.comp", occlusion ? "OCCLUSION" : "");
    dispatch_indirect(r, BUFFER_CLUSTER_COUNTERS, offsetof(GpuClusterCounters, cluster_tasks));
}

void write_culled_commands(Renderer *r, const View *view)
{
    if (!(view->cull & CULL_CLUSTER)) {
        write_commands(r);
        return;
    }
    pass_begin(&r->reports, PASS_CLUSTERS);
    run_over(r, offsetof(GpuClusterCounters, span_tasks), "clusters/cull_clusters.comp",
             view->cull & CULL_OCCLUSION ? "OCCLUSION" : "");
    glMemoryBarrier(AFTER_PASS);
    cull_triangles(r, view);
    glMemoryBarrier(AFTER_PASS | AFTER_PYRAMID_TESTS);

    // The last two passes are the core's two over again, for pieces. Each pair only adds to the
    // same counters, and so shares a barrier.
    const char *tags = shows_clusters(view) ? "CLUSTER_TAGS" : "";
    run_over(r, offsetof(GpuClusterCounters, pieces), "clusters/piece_commands.comp", tags);
    dispatch_commands(r, "core/write_commands.comp");
    glMemoryBarrier(AFTER_COMMANDS);
    run_over(r, offsetof(GpuClusterCounters, cluster_tasks), "clusters/write_indices.comp", tags);
    dispatch_scatter(r);
    glMemoryBarrier(AFTER_SCATTER | GL_ELEMENT_ARRAY_BARRIER_BIT);
    pass_end(&r->reports);
}
