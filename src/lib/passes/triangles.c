#include "lib/passes/triangles.h"

#include "lib/passes/clusters.h"

Pass pack_pass(const char *shader, const GpuScene *scene, const View *view, const Pass *base,
               const Lists *lists)
{
    const ClusterLists *clusters = &lists->clusters;
    return (Pass){.shaders = {shader},
                  .base = base,
                  .reads = {SCENE_BLOCKS(scene, view), CLUSTER_BLOCKS(scene), DEFORM_BLOCKS(scene),
                            MESH_BLOCKS(scene)},
                  .writes = {clusters->counters, clusters->instances, clusters->cluster_tasks,
                             lists->pixel_packs},
                  .indirect = {lists->pixel_packs, offsetof(GpuList, dispatch)}};
}

// There is room for a pack of each task, and for the picture many times over. The hardware draws
// the triangles of any more.
static void empty_packs(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    enum { OVERDRAW = 64 };
    const size_t pixels = (size_t)view->gpu.size.x * (size_t)view->gpu.size.y;
    const size_t most = scene->limits.cluster_tasks + OVERDRAW * pixels / PACK_PIXELS;
    buffer_reserve(gpu, lists->pixel_packs, sizeof(GpuList) + most * sizeof(GpuPixelPack));
    buffer_zero(gpu, lists->pixel_packs, sizeof(GpuList));
}

// Only triangles that may win a pixel are listed, and only a few of each object.
static void empty_loose_list(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    enum { PIXELS_A_TRIANGLE = 3, TRIANGLES_AN_OBJECT = 256 };
    const size_t pixels = (size_t)view->gpu.size.x * (size_t)view->gpu.size.y;
    const size_t most =
        MIN(MIN(pixels / PIXELS_A_TRIANGLE, (size_t)scene->object_count * TRIANGLES_AN_OBJECT),
            gpu->gl->can.storage_block_bytes / (3 * sizeof(vec4s)));
    buffer_reserve(gpu, lists->loose_corners, MAX(most, 1) * 3 * sizeof(vec4s));
    buffer_reserve(gpu, lists->loose_identities, sizeof(GpuLooseList) + most * sizeof(uint32_t[2]));
    buffer_zero(gpu, lists->loose_identities, sizeof(GpuLooseList));
}

void draw_loose_triangles(Gpu *gpu, const Lists *lists, RasterState raster)
{
    gpu_time_as(gpu, PASS_DRAW);
    raster.draws_back_faces = true;
    if (!bind_pass(gpu, &(Pass){.shaders = {"draw/loose.vert", "draw/loose.frag"},
                                .reads = {lists->loose_corners, lists->loose_identities},
                                .indirect = {lists->loose_identities, 0},
                                .draw_count = lists->loose_identities,
                                .raster = raster}))
        return;
    // Its one instance serves as the count. After a draw with a count, zink skips one without.
    glMultiDrawArraysIndirectCount(GL_TRIANGLES, NULL, offsetof(DrawArraysCommand, instance_count),
                                   1, 0);
    gpu->draw_calls++;
}

void cull_triangles(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                    const Pyramid *pyramid, const Lists *lists, TriangleTarget target)
{
    const bool occlusion = view->cull & CULL_OCCLUSION;
    const bool packs =
        target.visibility || (view->show == SHOW_SHADED && scene->features & USES_SEE_THROUGH);
    if (packs)
        empty_packs(gpu, scene, view, lists);
    if (target.lists_loose)
        empty_loose_list(gpu, scene, view, lists);

    // Only a pass that rasterises needs to know the materials.
    Shading alpha = depth_only(shading);
    alpha.variant.options &= ~(uint32_t)WITH_ATOMICS_64;
    if (!packs)
        alpha.variant = (Variant){.features = scene->features & USES_DEFORMED};
    const Pass pixels = {.variant = {.options = (target.visibility ? WITH_ATOMICS_64 : 0) |
                                                (target.occluders ? WITH_OCCLUDERS : 0)},
                         .base = &alpha,
                         .writes = {target.visibility, target.occluders}};

    Pass pass = pack_pass("clusters/draw_occluders.comp", scene, view, &pixels, lists);
    pass.indirect = DISPATCH_OVER_CLUSTERS(lists, cluster_tasks);
    const Pass with_pyramid = {
        .variant = {.options = view_options(view) | (packs ? WITH_PACKS : 0) |
                               (target.lists_loose ? WITH_LOOSE : 0)},
        .base = &pixels,
        .reads = {pyramid->view, lists->clusters.policy},
        .writes = {lists->loose_corners, lists->loose_identities},
        .samples = {{TEXTURE_PYRAMID, .texture = occlusion ? pyramid->texture : NULL}}};
    pass.base = &with_pyramid;
    if (target.adds_occluders)
        run_pass(gpu, &pass);
    pass.shaders[0] = "clusters/cull_triangles.comp";
    run_pass(gpu, &pass);

    if (!packs || shading->variant.options & WITH_LAYERS) // draw_layers takes those
        return;
    pass = pack_pass(target.visibility ? "raster/draw_packs.comp" : "clusters/find_solid.comp",
                     scene, view, &pixels, lists);
    run_pass(gpu, &pass);
}
