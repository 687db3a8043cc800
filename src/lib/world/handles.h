// The handles of one kind of thing. An id is an index and that entry's generation, which changes
// when the thing is removed, so a stale id never finds what has taken its place.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

typedef struct {
    uint32_t generation; // odd while it is in use
    uint32_t value;      // the owner's; in a free entry, the next free one
} Handle;

typedef struct {
    Handle *entries; // an stb_ds array
    uint32_t free_count, first_free;
    uint32_t first_generation; // differs between tables, so that one's ids are stale in another
} Handles;

Handles handles_create(void);

// The index that handle_add will give. It allocates, so that handle_add need not.
uint32_t handle_reserve(Handles *handles);
uint64_t handle_add(Handles *handles, uint32_t value);
void handle_remove(Handles *handles, uint64_t id);

static inline uint32_t handle_index(uint64_t id)
{
    return (uint32_t)id;
}

// NULL if the id is stale.
static inline Handle *handle_find(const Handles *handles, uint64_t id)
{
    const uint32_t index = handle_index(id), generation = (uint32_t)(id >> 32);
    return index < count_of(handles->entries) && handles->entries[index].generation == generation &&
                   generation % 2 == 1
               ? &handles->entries[index]
               : NULL;
}
