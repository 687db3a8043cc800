#include "lib/layout/cluster/renumber.h"

#include "base/memory.h"

uint32_t *renumber(const uint32_t *values, uint32_t count, uint32_t *numbers)
{
    uint32_t bits = 4;
    while ((UINT64_C(1) << bits) < (uint64_t)count + count / 4)
        bits++;
    const size_t mask = ((size_t)1 << bits) - 1;
    uint32_t *slots = allocate(mask + 1, sizeof *slots); // a number plus 1, or 0 if free
    uint32_t *distinct = NULL;
    arrsetcap(distinct, count / 2 + 1);
    for (uint32_t i = 0; i < count; i++) {
        size_t slot = (values[i] * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - bits);
        while (slots[slot] && distinct[slots[slot] - 1] != values[i])
            slot = (slot + 1) & mask;
        if (!slots[slot]) {
            arrput(distinct, values[i]);
            slots[slot] = count_of(distinct);
        }
        numbers[i] = slots[slot] - 1;
    }
    free(slots);
    return distinct;
}
