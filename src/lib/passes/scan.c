#include "lib/passes/scan.h"

#include "lib/passes/prefix_sum.h"
#include "lib/passes/sort.h"

enum { MARKS_A_WORD = 32 };

void clear_marks(Gpu *gpu, const GpuScene *scene, const Lists *lists)
{
    const size_t bytes = divide_rounding_up(scene->object_count, MARKS_A_WORD) * sizeof(uint32_t);
    buffer_reserve(gpu, lists->scan.marks, bytes);
    buffer_reserve(gpu, lists->scan.sort_keys, scene->object_count * sizeof(uint32_t));
    buffer_zero(gpu, lists->scan.marks, bytes);
}

// Lists the marked ones among that many objects as the survivors, ordered by key and then by index.
static void sort_marked(Gpu *gpu, const Lists *lists, uint32_t objects, uint32_t key_bits)
{
    const ScanLists *scan = &lists->scan;
    const uint32_t words = divide_rounding_up(objects, MARKS_A_WORD);
    buffer_reserve(gpu, scan->sums, words * sizeof(uint32_t));
    Pass on_words = {.shaders = {"scan/count_marks.comp"},
                     .writes = {scan->marks, scan->sort_keys, scan->sums, LIST_BLOCKS(lists)},
                     .parameters = {words},
                     .groups = per_item(words)};
    run_pass(gpu, &on_words);
    prefix_sum(gpu, scan, words);
    on_words.shaders[0] = "scan/gather.comp";
    run_pass(gpu, &on_words);
    sort_survivors(gpu, lists, objects, key_bits);
}

static uint32_t bits_to_number(uint32_t count)
{
    uint32_t bits = 0;
    while ((uint64_t)1 << bits < count)
        bits++;
    return bits;
}

void scan_ranges(Gpu *gpu, const GpuScene *scene, const Lists *lists)
{
    sort_marked(gpu, lists, scene->object_count, bits_to_number(scene->batch_count));
    buffer_reserve(gpu, lists->scan.sums, scene->batch_count * sizeof(uint32_t));
    buffer_zero(gpu, lists->scan.sums, scene->batch_count * sizeof(uint32_t));
    run_pass(gpu, &(Pass){.shaders = {"scan/find_ranges.comp"},
                          .writes = {LIST_BLOCKS(lists), lists->visible, lists->scan.sums},
                          .indirect = DISPATCH_OVER(lists, survivors)});
}

Commands scan_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    scan_ranges(gpu, scene, lists);
    prefix_sum(gpu, &lists->scan, scene->batch_count);
    run_pass(gpu, &(Pass){.shaders = {"scan/write_commands.comp"},
                          .reads = {SCENE_BLOCKS(scene, view)},
                          .writes = {lists->counters, lists->ranges, lists->commands,
                                     lists->scan.sums, lists->statistics},
                          .parameters = {scene->batch_count},
                          .groups = per_item(scene->batch_count)});
    return commands_of(lists);
}
