// What BC6H and BC7 share: how a block is divided into subsets, and how its indices are stored.
#pragma once

#include "lib/scene/blocks/block_bits.h"

typedef struct {
    uint32_t subsets; // 2 bits a pixel
    uint32_t anchors; // a bit for each pixel whose index is stored without its top bit, a zero
} Partition;

// One of the 64 partitions into 1, 2 or 3 subsets.
Partition bptc_partition(uint32_t subset_count, uint32_t number);

// Takes 16 indices of 2, 3 or 4 bits, and gives each as a weight from 0 to 64.
void bptc_take_weights(BlockBits *bits, uint32_t index_bits, uint32_t anchors, uint8_t weights[16]);
