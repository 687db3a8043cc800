#include "app/lab/appending.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"

bool check_keep(Attempt *attempt, Error *error)
{
    const Appender keep = {.shader = "labs/keep.comp",
                           .function = "keep",
                           .list = attempt->r->lists.counters,
                           .list_offset = offsetof(GpuCounters, survivors),
                           .items = attempt->r->lists.survivors,
                           .item_size = sizeof(GpuSurvivor),
                           .has_batches = true};
    return check_appender(attempt, &keep, error);
}

const Lab ATOMICS_LAB = {.folder = "05-atomics",
                         .title = "Compaction with an atomic counter",
                         .in_class = true,
                         .files = {KEEP_FILE},
                         .check_alone = check_keep,
                         .scene = &FIELD,
                         .check_camera = check_lists_of_camera};
