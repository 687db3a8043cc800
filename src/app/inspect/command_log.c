#include "app/inspect/command_log.h"

#include <string.h>

#include "app/inspect/command_copy.h"

enum { RING = 4 };

typedef struct {
    CommandCopy gpu;
    Download visible, ranges;
    uint32_t copied, copied_objects, copied_ranges;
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
    uint32_t most;
    LoggedDraw *draws;
};

static void free_draws(CommandLog *log)
{
    for (uint32_t i = 0; i < count_of(log->draws); i++) {
        arrfree(log->draws[i].commands);
        arrfree(log->draws[i].visible);
        arrfree(log->draws[i].starts);
    }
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
        for (uint32_t i = 0; i < count_of(slot->copies); i++) {
            command_copy_free(&slot->copies[i].gpu);
            download_free(&slot->copies[i].visible);
            download_free(&slot->copies[i].ranges);
        }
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
    copy->copied = (uint32_t)MIN(commands.commands->bytes / sizeof(DrawElementsCommand), log->most);
    Renderer *r = log->renderer;
    copy->copied_objects = (uint32_t)MIN(commands.visible->bytes / sizeof(uint32_t), log->most);
    copy->copied_ranges = MIN(r->scene.batch_count, log->most);
    command_copy_start(&copy->gpu, &r->gpu, commands, copy->copied);
    download_copy(&copy->visible, &r->gpu, commands.visible,
                  copy->copied_objects * sizeof(uint32_t));
    download_copy(&copy->ranges, &r->gpu, r->lists.ranges, copy->copied_ranges * sizeof(GpuRange));
}

void command_log_watch(CommandLog *log, uint32_t most)
{
    log->most = most;
    log->renderer->observer = (Observer){most > 0 ? copy_draw : NULL, log};
}

void command_log_forget_frame(CommandLog *log)
{
    Slot *slot = &log->ring[log->frames % RING];
    if (!slot->fence)
        slot->used = 0;
}

void command_log_end_frame(CommandLog *log)
{
    Slot *slot = &log->ring[log->frames % RING];
    if (slot->fence || log->most == 0)
        return;
    slot->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    log->frames++;
}

// Under WebGPU's rules each batch has a command, whose base instance is 0. Its objects then start
// where the batch's range says.
static void take_objects(LoggedDraw *draw, const Copy *copy)
{
    const uint32_t count = count_of(draw->commands);
    bool by_ranges = count > 1 && count <= copy->copied_ranges;
    for (uint32_t i = 0; i < count; i++)
        by_ranges &= draw->commands[i].base_instance == 0;
    const GpuRange *ranges = copy->ranges.data;
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        const DrawElementsCommand *command = &draw->commands[i];
        arrput(draw->starts, by_ranges ? ranges[i].first : command->base_instance);
        if (command->instance_count > 0)
            end = MAX(end, draw->starts[i] + command->instance_count);
    }
    arrsetlen(draw->visible, MIN(end, copy->copied_objects));
    const uint32_t *listed = copy->visible.data;
    for (uint32_t i = 0; i < count_of(draw->visible); i++)
        draw->visible[i] = listed[i] & ((1u << CASCADE_SHIFT) - 1);
}

LoggedObjects logged_objects(const LoggedDraw *draw, uint32_t command)
{
    const uint32_t start = draw->starts[command], copied = count_of(draw->visible);
    if (start >= copied)
        return (LoggedObjects){0};
    return (LoggedObjects){&draw->visible[start],
                           MIN(draw->commands[command].instance_count, copied - start)};
}

uint32_t command_log_enough(const CommandLog *log)
{
    uint32_t enough = 4096; // a power of two, so that the copies seldom need new memory
    for (uint32_t i = 0; i < count_of(log->draws); i++)
        while (enough / 2 < MAX(log->draws[i].count, count_of(log->draws[i].visible)) &&
               enough < 1u << 31)
            enough *= 2;
    return enough;
}

static void take(CommandLog *log, Slot *slot)
{
    free_draws(log);
    for (const Copy *copy = slot->copies; copy < slot->copies + slot->used; copy++) {
        if (!copy->gpu.mapped || !copy->visible.data ||
            !copy->ranges.data) // out of memory, which the context reports
            continue;
        LoggedDraw draw = {.shadow = copy->shadow, .count = copy->gpu.mapped->count};
        for (uint32_t i = 0; i < MIN(draw.count, copy->copied); i++)
            arrput(draw.commands, copy->gpu.mapped->commands[i]);
        take_objects(&draw, copy);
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
