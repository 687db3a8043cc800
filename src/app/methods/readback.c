#include "app/methods/methods.h"
#include "lib/passes/commands.h"
#include "lib/passes/draw.h"
#include "lib/passes/kinds.h"

// A mapped copy costs one wait. Reading the buffers themselves would cost two, and may make a
// driver move them out of video memory.
static void wait_for(Gpu *gpu, const SortedCommands *sorted, uint32_t most, CommandCopy *copies)
{
    for (uint32_t i = 0; i < sorted->count; i++)
        command_copy_start(&copies[i], gpu, sorted->lists[i], most);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 1000000000) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
}

void draw_read_back(MethodState *state, const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const Commands commands = write_commands(gpu, &r->scene, &frame->view, &r->lists);
    const SortedCommands sorted = sort_commands(gpu, &r->scene, &frame->view, commands, &r->lists);

    gpu_time_as(gpu, PASS_DRAW); // the GPU's idle time is the draw's, not the cull's
    wait_for(gpu, &sorted, r->scene.batch_count, state->readback);
    for (uint32_t list = 0; list < sorted.count; list++) {
        const CopiedCommands *copied = state->readback[list].mapped;
        const Commands direct = {.visible = commands.visible, .lacks = sorted.lists[list].lacks};
        const Pass pass =
            scene_pass(&r->scene, &frame->view, &frame->shading, direct, frame->raster);
        if (copied && copied->count > 0 && bind_pass(gpu, &pass))
            for (uint32_t i = 0; i < MIN(copied->count, r->scene.batch_count); i++)
                draw_instanced(gpu, &copied->commands[i]);
    }
    show_observer(r, &frame->view, commands);
}
