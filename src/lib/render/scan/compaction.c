#include "lib/render/scan/compaction.h"

#include "lib/layout/dispatch.h"
#include "lib/render/compute.h"
#include "lib/render/core/barriers.h"
#include "lib/render/core/passes.h"
#include "lib/render/scan/prefix_sum.h"
#include "lib/render/scan/sort.h"

enum { MARKS_A_WORD = 32 };

void clear_marks(Renderer *r)
{
    const uint32_t objects = count_of(r->layout->objects);
    const size_t mark_bytes = divide_rounding_up(objects, MARKS_A_WORD) * sizeof(uint32_t);
    buffer_reserve(&r->buffers, BUFFER_MARKS, "marks", mark_bytes);
    buffer_reserve(&r->buffers, BUFFER_SORT_KEYS, "sort keys", objects * sizeof(uint32_t));
    buffer_zero(&r->buffers, BUFFER_MARKS, mark_bytes);
}

static void run_on_words(Renderer *r, const char *shader, Run words)
{
    use_compute(r, shader, NULL);
    glUniform2ui(0, words.first, words.count);
    dispatch_items(words.count);
}

void sort_marked(Renderer *r, Run objects, uint32_t key_bits)
{
    Run words = {.first = objects.first / MARKS_A_WORD};
    words.count = divide_rounding_up(objects.first + objects.count, MARKS_A_WORD) - words.first;
    reserve_sums(r, words.count);
    run_on_words(r, "scan/count_marks.comp", words);
    prefix_sum(r, words.count);
    run_on_words(r, "scan/gather.comp", words);
    glMemoryBarrier(AFTER_OBJECT_CULL); // this is where the survivors and their count are written
    sort_survivors(r, objects.count, key_bits);
}

static uint32_t bits_to_number(uint32_t count)
{
    uint32_t bits = 0;
    while ((uint64_t)1 << bits < count)
        bits++;
    return bits;
}

void scan_ranges(Renderer *r)
{
    const uint32_t batch_count = count_of(r->layout->batches);
    sort_marked(r, (Run){0, count_of(r->layout->objects)}, bits_to_number(batch_count));
    reserve_sums(r, batch_count);
    buffer_zero(&r->buffers, BUFFER_SUMS, batch_count * sizeof(uint32_t));
    use_compute(r, "scan/find_ranges.comp", NULL);
    dispatch_indirect(r, BUFFER_COUNTERS, offsetof(GpuCounters, survivors));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void scan_commands(Renderer *r)
{
    const uint32_t batch_count = count_of(r->layout->batches);
    pass_begin(&r->reports, PASS_CULL);
    scan_ranges(r);
    prefix_sum(r, batch_count);
    dispatch_commands(r, "scan/write_commands.comp");
    glMemoryBarrier(AFTER_SCATTER); // the draw call is next
    pass_end(&r->reports);
}
