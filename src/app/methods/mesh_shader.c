// The same commands as multidraw's, drawn by task and mesh shaders.
#include "app/methods/methods.h"
#include "lib/render/clusters/clusters.h"
#include "lib/render/mesh/mesh_tasks.h"
#include "lib/render/occlusion/occlusion.h"

static void draw_survivors(Renderer *r, const View *view)
{
    write_culled_commands(r, view);
    draw_mesh_tasks(r, view);
}

static void mesh_shader_frame(Renderer *r, const View *view)
{
    cull_and_draw(r, view, draw_survivors);
}

const Method MESH_SHADER = {.name = "mesh-shader",
                            .cull = CULL_ALL,
                            .draw = mesh_shader_frame,
                            .lacks = mesh_tasks_lack,
                            .clusters_always_pay = true};
