// The GPU culls and writes the commands; one call draws them.
#include "app/methods/methods.h"
#include "lib/render/clusters/clusters.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/occlusion.h"

static void draw_survivors(Renderer *r, const View *view)
{
    write_culled_commands(r, view);
    draw_commands(r, view);
}

static void multidraw_frame(Renderer *r, const View *view)
{
    cull_and_draw(r, view, draw_survivors);
}

const Method MULTIDRAW = {
    .name = "multidraw", .cull = CULL_ALL, .draw = multidraw_frame, .can_scan = true};
