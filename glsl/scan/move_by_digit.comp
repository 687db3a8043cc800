// Radix sort, pass 2: moves each item behind all smaller digits, and behind the items before it
// that have the same digit. That makes the sort stable.
#include "scan/digits.glsl"
#include "scan/prefix_sum.glsl"

layout(std430) writeonly buffer Sorted { GpuSurvivor sorted[]; };

const uint WORDS = SCAN_TILE / 32;
shared uint next_slot[SCAN_TILE];      // per digit
shared uint holders[WORDS][SCAN_TILE]; // per digit: a bit for each invocation that holds it

// Where this block's items with the digit start.
uint first_slot(Block block, uint digit)
{
    uint in_all = 0, in_earlier = 0, total;
    for (uint other = 0; other < block.blocks_in_use; other++) {
        uint count = block_sums[other * SCAN_TILE + digit];
        in_all += count;
        in_earlier += other < gl_WorkGroupID.x ? count : 0;
    }
    return prefix_sum(in_all, total) + in_earlier;
}

// How many of the invocations before `end` hold the digit.
uint count_holders(uint digit, uint end)
{
    uint count = 0;
    for (uint word = 0; word < WORDS; word++) {
        int bits = clamp(int(end) - int(word * 32), 0, 32);
        count += bitCount(holders[word][digit] & (bits == 32 ? ~0u : (1u << bits) - 1));
    }
    return count;
}

void main()
{
    Block block = block_of(counters.survivors.count);
    if (gl_WorkGroupID.x >= block.blocks_in_use)
        return;
    uint self = gl_LocalInvocationIndex;
    next_slot[self] = first_slot(block, self);

    for (uint tile = block.first; tile < block.end; tile += SCAN_TILE) {
        for (uint word = 0; word < WORDS; word++)
            holders[word][self] = 0;
        barrier();
        bool has_item = tile + self < block.end;
        GpuSurvivor item = unsorted[min(tile + self, block.end - 1)];
        uint digit = digit_of(item);
        if (has_item)
            atomicOr(holders[self / 32][digit], 1u << self % 32);
        barrier();
        if (has_item)
            sorted[next_slot[digit] + count_holders(digit, self)] = item;
        barrier();
        next_slot[self] += count_holders(self, SCAN_TILE);
    }
}
