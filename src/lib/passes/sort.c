#include "lib/passes/sort.h"

#include "lib/gpu/pass.h"
#include "lib/passes/prefix_sum.h"

void sort_survivors(Gpu *gpu, const Lists *lists, uint32_t capacity, uint32_t key_bits)
{
    const ScanLists *scan = &lists->scan;
    buffer_reserve(gpu, scan->sorted, capacity * sizeof(GpuSurvivor));
    Pass pass = {.reads = {lists->counters, lists->survivors},
                 .writes = {scan->block_sums, scan->sorted},
                 .groups = scan_blocks(gpu, scan, capacity)};
    // Only an even number of rounds leaves each list with its own storage.
    for (uint32_t bit = 0; bit < key_bits || bit / RADIX_BITS % 2 == 1; bit += RADIX_BITS) {
        pass.parameters[0] = bit;
        pass.shaders[0] = "scan/count_digits.comp";
        run_pass(gpu, &pass);
        pass.shaders[0] = "scan/move_by_digit.comp";
        run_pass(gpu, &pass);
        buffers_swap(lists->survivors, scan->sorted);
    }
}
