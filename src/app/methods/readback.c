// The GPU culls, and the CPU waits for the commands before it draws them, as an engine without
// indirect draws must. The visible list stays on the GPU.
#include "app/methods/direct.h"
#include "app/methods/methods.h"
#include "lib/render/command_copy.h"
#include "lib/render/core/passes.h"
#include "lib/render/occlusion/occlusion.h"

// A mapped copy costs one wait. Reading the buffers themselves would cost two, and may make a
// driver move them out of video memory.
static void create(Renderer *r, void *copy)
{
    command_copy_reserve(copy, count_of(r->layout->batches));
}

static void destroy(Renderer *r, void *copy)
{
    (void)r;
    command_copy_free(copy);
}

static const PartKind COPY = {sizeof(CommandCopy), create, destroy};

static const CopiedCommands *wait_for_commands(Renderer *r)
{
    const CommandCopy *copy = renderer_part(r, &COPY);
    command_copy_start(copy, &r->buffers, copy->room);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 1000000000) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
    return copy->mapped;
}

static void draw_survivors(Renderer *r, const View *view)
{
    write_commands(r);
    pass_begin(&r->reports, PASS_DRAW); // the GPU's idle time is the draw's, not the cull's
    const CopiedCommands *copied = wait_for_commands(r);
    if (copied && use_scene_program(r, view))
        for (uint32_t i = 0; i < MIN(copied->count, count_of(r->layout->batches)); i++)
            draw_instanced(r, &copied->commands[i]);
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
}

static void readback_frame(Renderer *r, const View *view)
{
    cull_and_draw(r, view, draw_survivors);
}

const Method READBACK = {.name = "readback",
                         .cull = CULL_CORE | CULL_OCCLUSION,
                         .draw = readback_frame,
                         .can_scan = true};
