// Checks a function that appends to a list with an atomic counter, and sizes a dispatch for it.
#pragma once

#include "app/lab/attempt.h"

typedef struct {
    const char *shader, *function;
    Buffer *list; // where its GpuList is
    size_t list_offset;
    Buffer *items; // and its items, each of which starts with the object
    size_t items_offset, item_size;
    bool has_batches; // then an item is a GpuSurvivor, and is counted in its batch's range
} Appender;

// With counts on both sides of a work group's size, and of a row of work groups.
bool check_appender(Attempt *attempt, const Appender *appender, Error *error);
