#include "lib/passes/prefix_sum.h"

#include "lib/gpu/pass.h"

enum { TILES_A_BLOCK = 4 }; // at least: a block's start costs as much as a tile

_Static_assert(SCAN_BLOCKS <= SCAN_TILE, "one tile sums all blocks");
_Static_assert(1 << RADIX_BITS == SCAN_TILE, "an invocation per digit");

DispatchCommand scan_blocks(Gpu *gpu, const ScanLists *scan, uint32_t capacity)
{
    const uint32_t wanted = divide_rounding_up(MAX(capacity, 1), TILES_A_BLOCK * SCAN_TILE);
    const uint32_t blocks = MIN(wanted, SCAN_BLOCKS);
    buffer_reserve(gpu, scan->block_sums, sizeof(uint32_t) * blocks * SCAN_TILE);
    return (DispatchCommand){blocks, 1, 1};
}

void prefix_sum(Gpu *gpu, const ScanLists *scan, uint32_t count)
{
    Pass pass = {.shaders = {"scan/sum_blocks.comp"},
                 .writes = {scan->sums, scan->block_sums},
                 .parameters = {count},
                 .groups = scan_blocks(gpu, scan, count)};
    if (pass.groups.x > 1) // else there is no block before another
        run_pass(gpu, &pass);
    pass.shaders[0] = "scan/scan_blocks.comp";
    run_pass(gpu, &pass);
}
