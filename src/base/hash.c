#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"
#include "base/parallel.h"

enum { BLOCK_BYTES = 1 << 21 };

typedef struct {
    const char *data;
    size_t bytes;
    Hash *blocks;
} Hashing;

static Hash hash_serially(const void *data, size_t bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(data, bytes);
    return (Hash){hash.low64, hash.high64};
}

static void hash_block(void *context, uint32_t block)
{
    const Hashing *job = context;
    const size_t first = (size_t)block * BLOCK_BYTES;
    job->blocks[block] = hash_serially(job->data + first, MIN(BLOCK_BYTES, job->bytes - first));
}

Hash hash_of(const void *data, size_t bytes)
{
    if (bytes <= BLOCK_BYTES)
        return hash_serially(data, bytes);
    const uint32_t count = (uint32_t)((bytes + BLOCK_BYTES - 1) / BLOCK_BYTES);
    Hashing job = {data, bytes, allocate(count, sizeof(Hash))};
    parallel_for(count, hash_block, &job);
    const Hash hash = hash_serially(job.blocks, count * sizeof(Hash));
    free(job.blocks);
    return hash;
}

void hash_add(Hash *hash, const void *data, size_t bytes)
{
    const Hash parts[] = {*hash, hash_of(data, bytes), {bytes, 0}};
    *hash = hash_serially(parts, sizeof parts);
}
