#include "base/parallel.h"

#include <stdatomic.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/progress.h"

enum { MAX_HELPERS = 63, SLICE = 16384, COPY_BYTES = 1 << 21 };

typedef struct {
    uint32_t count;
    void (*work)(void *, uint32_t);
    void *context;
    atomic_uint_fast64_t next;
    _Atomic double missing_bytes; // if some work ran out of memory
} Loop;

static atomic_uint busy_helpers;

static bool work_on_one(Loop *loop)
{
    ESCAPE_HERE(escape)
    {
        loop->missing_bytes = escape.missing_bytes;
        loop->next = loop->count;
        return false;
    }
    const uint64_t index = atomic_fetch_add(&loop->next, 1);
    if (index < loop->count)
        loop->work(loop->context, (uint32_t)index);
    return index < loop->count;
}

static void help(void *loop)
{
    while (work_on_one(loop)) {
    }
    atomic_fetch_sub(&busy_helpers, 1);
}

static bool reserve_core(uint32_t cores)
{
    if (atomic_fetch_add(&busy_helpers, 1) + 1 < cores)
        return true;
    atomic_fetch_sub(&busy_helpers, 1);
    return false;
}

void parallel_for_showing(const char *label, uint32_t count, void (*work)(void *, uint32_t),
                          void *context)
{
    Loop loop = {.count = count, .work = work, .context = context};
    Progress progress = progress_start(label);
    const uint32_t cores = count > 1 ? os_core_count() : 1;
    Thread *helpers[MAX_HELPERS];
    uint32_t helper_count = 0;
    do {
        // Cores that other loops have freed join this one.
        while (helper_count < MAX_HELPERS && loop.next + 1 < count && reserve_core(cores))
            helpers[helper_count++] = os_thread_start(help, &loop);
        if (label)
            progress_show(&progress, (double)loop.next / MAX(count, 1));
    } while (work_on_one(&loop));

    for (uint32_t i = 0; i < helper_count; i++)
        os_thread_join(helpers[i]);
    if (label)
        progress_clear();
    if (loop.missing_bytes > 0)
        escape_now(loop.missing_bytes);
}

void parallel_for(uint32_t count, void (*work)(void *, uint32_t), void *context)
{
    parallel_for_showing(NULL, count, work, context);
}

typedef struct {
    uint32_t count;
    void (*work)(void *, uint32_t, uint32_t);
    void *context;
} Slices;

static void work_on_slice(void *context, uint32_t index)
{
    const Slices *slices = context;
    const uint32_t first = index * SLICE;
    slices->work(slices->context, first, first + MIN(SLICE, slices->count - first));
}

void parallel_slices(uint32_t count, void (*work)(void *, uint32_t, uint32_t), void *context)
{
    parallel_for(count / SLICE + (count % SLICE != 0), work_on_slice,
                 &(Slices){count, work, context});
}

typedef struct {
    char *to;
    const char *from;
    size_t bytes;
} Copy;

static void copy_piece(void *context, uint32_t index)
{
    const Copy *copy = context;
    const size_t first = (size_t)index * COPY_BYTES;
    memcpy(copy->to + first, copy->from + first, MIN(COPY_BYTES, copy->bytes - first));
}

void parallel_copy(void *to, const void *from, size_t bytes)
{
    parallel_for((uint32_t)((bytes + COPY_BYTES - 1) / COPY_BYTES), copy_piece,
                 &(Copy){to, from, bytes});
}
