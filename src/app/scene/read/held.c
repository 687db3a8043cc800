#include "app/scene/read/held.h"

#include <stdatomic.h>

#include "base/memory.h"

enum { LEAST_MAPPED = 1 << 22 };

typedef struct {
    const uint8_t *data;
    size_t size;
    char *path;
    uint64_t stamp;
} Mapping;

// The arrays are stb_ds arrays.
struct Held {
    atomic_uint shares;
    void **memory;
    Mapping *mappings;
};

Held *held_create(void)
{
    return held_share(allocate(1, sizeof(Held)));
}

Held *held_share(Held *held)
{
    held->shares++;
    return held;
}

void held_release(Held *held)
{
    if (!held || --held->shares > 0)
        return;
    for (uint32_t i = 0; i < count_of(held->memory); i++)
        free(held->memory[i]);
    for (uint32_t i = 0; i < count_of(held->mappings); i++) {
        os_unmap(held->mappings[i].data, held->mappings[i].size);
        free(held->mappings[i].path);
    }
    arrfree(held->memory);
    arrfree(held->mappings);
    free(held);
}

void *held_keep(Held *held, void *memory)
{
    arrput(held->memory, memory);
    return memory;
}

static bool map_if_large(Held *held, const char *path, size_t limit, Bytes *bytes)
{
    Mapping mapping = {.stamp = os_file_stamp(path)};
    File *file = os_file_open(path);
    if (!file)
        return false;
    mapping.size = os_file_size(file);
    mapping.data = mapping.size >= LEAST_MAPPED && mapping.size <= limit ? os_file_map(file) : NULL;
    os_file_close(file);
    if (!mapping.data)
        return false;
    mapping.path = format_text("%s", path);
    arrput(held->mappings, mapping);
    *bytes = (Bytes){(uint8_t *)mapping.data, mapping.size};
    return true;
}

bool held_load(Held *held, const char *path, size_t limit, bool may_map, Bytes *bytes, Error *error)
{
    if (may_map && map_if_large(held, path, limit, bytes))
        return true;
    if (!os_read_file(path, limit, bytes, error))
        return false;
    held_keep(held, bytes->data);
    return true;
}

void held_forget(const Held *held)
{
    for (uint32_t i = 0; i < count_of(held->mappings); i++)
        os_forget_mapped(held->mappings[i].data, held->mappings[i].size);
}

bool held_check(const Held *held, Error *error)
{
    for (uint32_t i = 0; i < count_of(held->mappings); i++)
        if (os_file_stamp(held->mappings[i].path) != held->mappings[i].stamp)
            return failure(error, "%s changed while it was read", held->mappings[i].path);
    return true;
}
