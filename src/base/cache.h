// A folder of results that took long to make, a file for each, named by a hash of all that it was
// made from. Nothing here can fail: what cannot be written or read is only missing.
//
// A file is written under a name of its own and then renamed, so several runs may share a folder
// and any may be killed.
#pragma once

#include "base/hash.h"
#include "base/os.h"

#define CACHE_LIMIT_BYTES (UINT64_C(4) << 30)

typedef struct {
    Bytes head; // compressed in the file, and checked here
    // The tail stays in the file, for its owner to read in parts and to check.
    File *file;
    uint64_t tail_offset, tail_bytes;
} CacheEntry;

// Where every key starts: a hash of the source code that makes and reads entries, and of `kind`.
Hash cache_key_start(const char *kind);

// In all of these a NULL folder is a cache that keeps nothing. `head` and `tail` are stb_ds arrays.
bool cache_put(const char *folder, Hash key, const uint8_t *head, const uint8_t *tail);

// False, with nothing to free, if the entry is missing or damaged. Counts as a use.
bool cache_get(const char *folder, Hash key, CacheEntry *entry);
void cache_entry_free(CacheEntry *entry);

// Removes the entries that were used longest ago, until the rest fit. Other files are left alone.
void cache_trim(const char *folder, uint64_t limit_bytes);
