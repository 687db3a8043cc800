// A stable radix sort on the GPU, least digit first (Satish, Harris and Garland, 2009).
#pragma once

#include "lib/passes/lists.h"

// Orders the survivors by the low `key_bits` of their `batch` field. Their number is on the GPU,
// and at most `capacity`.
void sort_survivors(Gpu *gpu, const Lists *lists, uint32_t capacity, uint32_t key_bits);
