// Compute draws the small triangles, the hardware the rest; then compute shades each pixel once.
#include "app/methods/methods.h"
#include "lib/render/clusters/clusters.h"
#include "lib/render/inspect/inspect.h"
#include "lib/render/occlusion/occlusion.h"
#include "lib/render/raster/raster.h"

static void draw_survivors(Renderer *r, const View *view)
{
    write_culled_commands(r, view); // and rasterises
    identify_commands(r, view);
}

static void compute_raster_frame(Renderer *r, const View *view)
{
    begin_visibility(r);
    cull_and_draw(r, view, draw_survivors);
    shade_visibility(r, view);
    if (layout_groups(r->layout, TIER_BLENDED, TIER_BLENDED).count > 0 ||
        show_is_inspection(view->show))
        store_merged_depth(r);
}

static const char *lacks(const Renderer *r)
{
    if (!r->gl->can.atomics_64)
        return "64-bit atomics (GL_NV_shader_atomic_int64)";
    return meshes_fit_storage_blocks(r) ? NULL : "a storage buffer as large as this scene's meshes";
}

const Method COMPUTE_RASTER = {.name = "compute-raster",
                               .cull = CULL_ALL,
                               .draw = compute_raster_frame,
                               .lacks = lacks,
                               .own_rasteriser = true,
                               .clusters_always_pay = true};
