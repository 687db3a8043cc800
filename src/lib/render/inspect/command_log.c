#include "lib/render/inspect/command_log.h"

#include "lib/render/command_copy.h"

enum { RING = 4 };

typedef struct {
    CommandCopy gpu;
    uint32_t copied; // in commands
    bool shadow;
} Copy;

typedef struct {
    Copy *copies; // an stb_ds array, whose buffers later frames use again
    uint32_t used;
    GLsync fence; // from the frame's end until it is read
} Slot;

typedef struct {
    Slot ring[RING];
    uint64_t frames, taken;
    uint32_t most_commands;
    LoggedDraw *draws;
} CommandLog;

static void free_draws(CommandLog *log)
{
    for (uint32_t i = 0; i < count_of(log->draws); i++)
        arrfree(log->draws[i].commands);
    arrfree(log->draws);
}

static void destroy(Renderer *r, void *part)
{
    (void)r;
    CommandLog *log = part;
    for (Slot *slot = log->ring; slot < log->ring + RING; slot++) {
        for (uint32_t i = 0; i < count_of(slot->copies); i++)
            command_copy_free(&slot->copies[i].gpu);
        arrfree(slot->copies);
        glDeleteSync(slot->fence);
    }
    free_draws(log);
}

static const PartKind COMMAND_LOG = {.size = sizeof(CommandLog), .destroy = destroy};

static void copy_draw(void *observer, Renderer *r, const View *view)
{
    CommandLog *log = observer;
    Slot *slot = &log->ring[log->frames % RING];
    if (slot->fence) // the ring is full, so this frame goes unseen
        return;
    if (slot->used == count_of(slot->copies))
        arrput(slot->copies, (Copy){0});
    Copy *copy = &slot->copies[slot->used++];
    copy->shadow = view->show == SHOW_DEPTH_ONLY;
    copy->copied = (uint32_t)MIN(r->buffers.bytes[BUFFER_COMMANDS] / sizeof(DrawElementsCommand),
                                 log->most_commands);
    command_copy_reserve(&copy->gpu, copy->copied);
    command_copy_start(&copy->gpu, &r->buffers, copy->copied);
}

void command_log_watch(Renderer *r, uint32_t most_commands)
{
    CommandLog *log = renderer_part(r, &COMMAND_LOG);
    log->most_commands = most_commands;
    r->observe = most_commands > 0 ? copy_draw : NULL;
    r->observer = log;
}

void command_log_end_frame(Renderer *r)
{
    CommandLog *log = renderer_part(r, &COMMAND_LOG);
    Slot *slot = &log->ring[log->frames % RING];
    if (slot->fence || log->most_commands == 0)
        return;
    slot->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    log->frames++;
}

static void take(CommandLog *log, Slot *slot)
{
    free_draws(log);
    for (const Copy *copy = slot->copies; copy < slot->copies + slot->used; copy++) {
        if (!copy->gpu.mapped) // out of memory, which the context reports
            continue;
        LoggedDraw draw = {.shadow = copy->shadow, .count = copy->gpu.mapped->count};
        for (uint32_t i = 0; i < MIN(draw.count, copy->copied); i++)
            arrput(draw.commands, copy->gpu.mapped->commands[i]);
        arrput(log->draws, draw);
    }
    glDeleteSync(slot->fence);
    slot->fence = NULL;
    slot->used = 0;
}

const LoggedDraw *command_log_read(Renderer *r, bool wait)
{
    CommandLog *log = renderer_part(r, &COMMAND_LOG);
    while (log->taken < log->frames) {
        Slot *slot = &log->ring[log->taken % RING];
        if (glClientWaitSync(slot->fence, 0, wait ? 1000000000 : 0) != GL_TIMEOUT_EXPIRED) {
            take(log, slot);
            log->taken++;
        } else if (!wait) {
            break;
        }
    }
    return log->draws;
}
