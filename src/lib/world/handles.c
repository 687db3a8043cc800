#include "lib/world/handles.h"

#include <stdatomic.h>

Handles handles_create(void)
{
    static atomic_uint tables;
    return (Handles){.first_generation = (atomic_fetch_add(&tables, 1) + 1) * 0x9e3779b8u};
}

uint32_t handle_reserve(Handles *handles)
{
    if (handles->free_count > 0)
        return handles->first_free;
    reserve_more(handles->entries, 1);
    return count_of(handles->entries);
}

uint64_t handle_add(Handles *handles, uint32_t value)
{
    const uint32_t index = handle_reserve(handles);
    if (handles->free_count > 0) {
        handles->first_free = handles->entries[index].value;
        handles->free_count--;
    } else {
        arrput(handles->entries, ((Handle){.generation = handles->first_generation}));
    }
    Handle *entry = &handles->entries[index];
    *entry = (Handle){entry->generation + 1, value};
    return (uint64_t)entry->generation << 32 | index;
}

void handle_remove(Handles *handles, uint64_t id)
{
    Handle *entry = &handles->entries[handle_index(id)];
    *entry = (Handle){entry->generation + 1, handles->first_free};
    handles->first_free = handle_index(id);
    handles->free_count++;
}
