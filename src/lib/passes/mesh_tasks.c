#include "lib/passes/mesh_tasks.h"

#include "lib/passes/draw.h"

void draw_mesh_tasks(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                     Commands commands, Buffer *task_commands, RasterState raster)
{
    const bool nv = gpu->gl->can.nv_mesh_shaders;
    const uint32_t capacity = (uint32_t)(commands.commands->bytes / sizeof(DrawElementsCommand));
    gpu_time_as(gpu, PASS_CULL);
    buffer_reserve(gpu, task_commands, capacity * sizeof(DispatchCommand));
    run_pass(gpu, &(Pass){.shaders = {"mesh/task_commands.comp"},
                          .reads = {commands.commands},
                          .writes = {commands.counters, task_commands},
                          .parameters = {!nv},
                          .groups = per_item(capacity)});

    gpu_time_as(gpu, PASS_DRAW);
    const uint32_t options = set_face_culling(scene, commands, &raster);
    const Pass draw = {
        .shaders = {"mesh/scene.task", "mesh/scene.mesh", fragment_shader_for(shading)},
        .variant = {.options = options | (nv ? WITH_MESH_NV : WITH_MESH_EXT)},
        .base = shading,
        .reads = {SCENE_BLOCKS(scene, view), DEFORM_BLOCKS(scene), MESH_BLOCKS(scene),
                  commands.commands, commands.visible},
        .indirect = {task_commands, 0},
        .draw_count = commands.counters,
        .raster = raster};
    if (!bind_pass(gpu, &draw))
        return;
    glMultiDrawMeshTasksIndirectCountNV(0, offsetof(GpuCounters, draw_count), (GLsizei)capacity,
                                        sizeof(DispatchCommand));
    gpu->draw_calls++;
}
