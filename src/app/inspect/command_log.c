#include "app/inspect/command_log.h"

#include "app/inspect/command_copy.h"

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

struct CommandLog {
    Renderer *renderer;
    Slot ring[RING];
    uint64_t frames, taken;
    uint32_t most_commands;
    LoggedDraw *draws;
};

static void free_draws(CommandLog *log)
{
    for (uint32_t i = 0; i < count_of(log->draws); i++)
        arrfree(log->draws[i].commands);
    arrfree(log->draws);
}

CommandLog *command_log_create(Renderer *r)
{
    CommandLog *log = allocate(1, sizeof *log);
    log->renderer = r;
    return log;
}

void command_log_destroy(CommandLog *log)
{
    if (!log)
        return;
    for (Slot *slot = log->ring; slot < log->ring + RING; slot++) {
        for (uint32_t i = 0; i < count_of(slot->copies); i++)
            command_copy_free(&slot->copies[i].gpu);
        arrfree(slot->copies);
        glDeleteSync(slot->fence);
    }
    free_draws(log);
    free(log);
}

static void copy_draw(void *observer, const View *view, Commands commands)
{
    CommandLog *log = observer;
    Slot *slot = &log->ring[log->frames % RING];
    if (slot->fence) // the ring is full, so this frame goes unseen
        return;
    if (slot->used == count_of(slot->copies))
        arrput(slot->copies, (Copy){0});
    Copy *copy = &slot->copies[slot->used++];
    copy->shadow = view->show == SHOW_DEPTH_ONLY;
    copy->copied =
        (uint32_t)MIN(commands.commands->bytes / sizeof(DrawElementsCommand), log->most_commands);
    command_copy_start(&copy->gpu, &log->renderer->gpu, commands, copy->copied);
}

void command_log_watch(CommandLog *log, uint32_t most_commands)
{
    log->most_commands = most_commands;
    log->renderer->observer = (Observer){most_commands > 0 ? copy_draw : NULL, log};
}

void command_log_end_frame(CommandLog *log)
{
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

const LoggedDraw *command_log_read(CommandLog *log, bool wait)
{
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
