#include "lib/render/scan/prefix_sum.h"

#include "lib/layout/dispatch.h"
#include "lib/render/compute.h"

enum { TILES_A_BLOCK = 4 }; // at least: a block's start costs as much as a tile

_Static_assert(SCAN_BLOCKS <= SCAN_TILE, "one tile sums all blocks");
_Static_assert(1 << RADIX_BITS == SCAN_TILE, "an invocation per digit");

void reserve_sums(Renderer *r, uint32_t count)
{
    buffer_reserve(&r->buffers, BUFFER_SUMS, "prefix sums", count * sizeof(uint32_t));
}

uint32_t scan_blocks(Renderer *r, uint32_t capacity)
{
    const uint32_t wanted = divide_rounding_up(MAX(capacity, 1), TILES_A_BLOCK * SCAN_TILE);
    const uint32_t blocks = MIN(wanted, SCAN_BLOCKS);
    buffer_reserve(&r->buffers, BUFFER_BLOCK_SUMS, "block sums",
                   sizeof(uint32_t) * blocks * SCAN_TILE);
    return blocks;
}

static void run_on_blocks(Renderer *r, const char *shader, uint32_t count, uint32_t blocks)
{
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    use_compute(r, shader, NULL);
    glUniform1ui(0, count);
    glDispatchCompute(blocks, 1, 1);
}

void prefix_sum(Renderer *r, uint32_t count)
{
    const uint32_t blocks = scan_blocks(r, count);
    if (blocks > 1) // else there is no block before another
        run_on_blocks(r, "scan/sum_blocks.comp", count, blocks);
    run_on_blocks(r, "scan/scan_blocks.comp", count, blocks);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}
