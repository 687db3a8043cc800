// Hands out runs of an array that grows, and reuses those that come back (first fit).
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t first, count;
} Run;

typedef struct {
    Run *holes;     // an stb_ds array, in order; none touches another or the end
    uint32_t end;   // of all that is handed out
    uint32_t taken; // runs
} Pool;

// Where pool_take would put that many.
uint64_t pool_peek(const Pool *pool, uint32_t count);
Run pool_take(Pool *pool, uint32_t count);

// The same at the end, whatever holes there are.
Run pool_append(Pool *pool, uint32_t count);

// Of all that is handed out.
uint32_t pool_used(const Pool *pool);

// It allocates nothing, if pool_take gave the run or pool_expect was told of it.
void pool_give_back(Pool *pool, Run run);
void pool_expect(Pool *pool, uint32_t runs);

void pool_free(Pool *pool);
