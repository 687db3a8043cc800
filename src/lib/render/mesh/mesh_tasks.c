#include "lib/render/mesh/mesh_tasks.h"

#include "lib/render/clusters/clusters.h"
#include "lib/render/compute.h"
#include "lib/render/shading.h"

typedef struct {
    // The two extensions' functions have one signature; the loader predates the second.
    PFNGLMULTIDRAWMESHTASKSINDIRECTCOUNTNVPROC multi_draw;
} MeshTasks;

static void create(Renderer *r, void *part)
{
    ((MeshTasks *)part)->multi_draw = (PFNGLMULTIDRAWMESHTASKSINDIRECTCOUNTNVPROC)r->gl->load(
        r->gl->can.nv_mesh_shaders ? "glMultiDrawMeshTasksIndirectCountNV"
                                   : "glMultiDrawMeshTasksIndirectCountEXT");
}

static const PartKind MESH_TASKS = {.size = sizeof(MeshTasks), .create = create};

const char *mesh_tasks_lack(const Renderer *r)
{
    if (!r->gl->can.nv_mesh_shaders && !r->gl->can.ext_mesh_shaders)
        return "GL_NV_mesh_shader or GL_EXT_mesh_shader";
    return meshes_fit_storage_blocks(r) ? NULL : "a storage buffer as large as this scene's meshes";
}

static void write_task_commands(Renderer *r, uint32_t room)
{
    buffer_reserve(&r->buffers, BUFFER_MESH_COMMANDS, "task commands",
                   room * sizeof(DispatchCommand));
    pass_begin(&r->reports, PASS_CULL);
    use_compute(r, "mesh/task_commands.comp", NULL);
    glUniform1ui(0, !r->gl->can.nv_mesh_shaders);
    dispatch_items(room);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT);
    pass_end(&r->reports);
}

void draw_mesh_tasks(Renderer *r, const View *view)
{
    const MeshTasks *tasks = renderer_part(r, &MESH_TASKS);
    const uint32_t room =
        (uint32_t)(r->buffers.bytes[BUFFER_COMMANDS] / sizeof(DrawElementsCommand));
    write_task_commands(r, room);

    pass_begin(&r->reports, PASS_DRAW);
    const ProgramName name = {{"mesh/scene.task", "mesh/scene.mesh", "draw/scene.frag"},
                              r->gl->can.nv_mesh_shaders ? "MESH_NV" : "MESH_EXT"};
    if (use_shading_program(r, view->show, &name)) {
        glBindVertexArray(r->vertex_array);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, r->buffers.storage[BUFFER_MESH_COMMANDS]);
        glBindBuffer(GL_PARAMETER_BUFFER, r->buffers.storage[BUFFER_COUNTERS]);
        tasks->multi_draw(0, offsetof(GpuCounters, draw_count), (GLsizei)room,
                          sizeof(DispatchCommand));
        r->draw_calls++;
    }
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
}
