#include "app/lab/appending.h"

#include <string.h>

#include "app/lab/cases.h"
#include "app/lab/guards.h"
#include "lib/layout/dispatch.h"

enum { BATCHES = 7, FIRST_OBJECT = 1000, ROW = DISPATCH_WIDTH * WORK_GROUP_SIZE };

static const uint32_t COUNTS[] = {100, 1, 63, 64, 65, 1000, ROW + 1};

static const char RACE[] = "a race: a counter is read and written in two steps, so invocations "
                           "that run together get the same value. Use atomicAdd, and its result";

static AppendCase case_of(uint32_t index)
{
    return (AppendCase){FIRST_OBJECT + index, index % BATCHES};
}

static bool check_length(Attempt *attempt, const GpuList *list, uint32_t count, Error *error)
{
    if (list->count == count)
        return true;
    looks_like(attempt, list->count == 0      ? "keeping nothing: the list's count never rises"
                        : list->count < count ? RACE
                                              : "counting an object more than once");
    return failure(error, "the list's count is %u", list->count);
}

static bool check_item(Attempt *attempt, const Appender *appender, const AppendCase *item,
                       uint32_t slot, uint32_t count, bool *seen, Error *error)
{
    const uint32_t index = item->object - FIRST_OBJECT;
    if (index >= count) {
        looks_like(attempt, item->object == 0
                                ? "a slot that is not the value that atomicAdd returns"
                                : "storing something other than the object");
        return failure(error, "slot %u holds %u, which is none of the objects", slot, item->object);
    }
    if (seen[index])
        return failure(error, "object %u is listed twice", item->object);
    seen[index] = true;
    return !appender->has_batches || item->batch == case_of(index).batch ||
           failure(error, "object %u is listed with batch %u, not %u", item->object, item->batch,
                   case_of(index).batch);
}

static bool check_listed(Attempt *attempt, const Appender *appender, uint32_t count, Error *error)
{
    uint8_t *items = allocate(count, appender->item_size);
    bool *seen = allocate(count, sizeof *seen), ok = true;
    buffer_read(&attempt->r->gpu, appender->items, appender->items_offset,
                count * appender->item_size, items);
    for (uint32_t slot = 0; ok && slot < count; slot++) {
        AppendCase item = {0};
        memcpy(&item, &items[slot * appender->item_size], appender->item_size);
        ok = check_item(attempt, appender, &item, slot, count, seen, error);
    }
    free(seen);
    free(items);
    return ok;
}

static bool check_ranges(Attempt *attempt, uint32_t count, Error *error)
{
    GpuRange ranges[BATCHES];
    buffer_read(&attempt->r->gpu, attempt->r->lists.ranges, 0, sizeof ranges, ranges);
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        const uint32_t given = ranges[batch].count, due = (count + BATCHES - 1 - batch) / BATCHES;
        if (given == due)
            continue;
        if (given < due)
            looks_like(attempt, given == 0 ? "not counting the object in its batch's range" : RACE);
        return failure(error, "ranges[%u].count is %u, not %u", batch, given, due);
    }
    return true;
}

static bool check_dispatch(Attempt *attempt, DispatchCommand given, uint32_t count, Error *error)
{
    const DispatchCommand due = dispatch_for(count, WORK_GROUP_SIZE);
    // One work group to spare is waste, but no fault.
    if (given.y == due.y && given.z == 1 &&
        (given.x == due.x || (given.x == due.x + 1 && given.x <= DISPATCH_WIDTH)))
        return true;
    if (given.x == 0 && given.y == 0)
        looks_like(attempt, "never sizing the dispatch, so the next pass does not run");
    else if (given.y == 0 || given.z == 0)
        looks_like(attempt, "leaving y or z at 0: a dispatch runs x * y * z work groups");
    else if (given.x == count / WORK_GROUP_SIZE && given.x < due.x)
        looks_like(attempt, "rounding down: the last, partly filled work group is left out");
    else if (given.x >= count && given.x > due.x)
        looks_like(attempt, "counting invocations: a dispatch counts work groups of 64");
    else if (given.x > DISPATCH_WIDTH)
        looks_like(attempt, "one long row: past DISPATCH_WIDTH work groups a new row starts");
    return failure(error, "the dispatch is %u x %u x %u work groups, not %u x %u x 1", given.x,
                   given.y, given.z, due.x, due.y);
}

// Drawing with one would only run into the time limit, and lose what has been found.
static bool has_huge_count(Renderer *r, const GpuList *list, uint32_t count)
{
    GpuRange range;
    buffer_read(&r->gpu, r->lists.ranges, 0, sizeof range, &range);
    const double groups = (double)list->dispatch.x * list->dispatch.y * list->dispatch.z;
    return fmax(MAX(list->count, range.count), groups) > 100.0 * count;
}

static bool check_count(Attempt *attempt, const Appender *appender, uint32_t count, Error *error)
{
    Renderer *r = attempt->r;
    guarded_create(&r->gpu, appender->items, appender->items_offset + count * appender->item_size);
    guarded_create(&r->gpu, r->lists.ranges, BATCHES * sizeof(GpuRange));
    buffer_zero(&r->gpu, r->lists.counters, sizeof(GpuCounters));
    AppendCase *cases = allocate(count, sizeof *cases);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = case_of(i);
    const bool ran = probe(attempt, appender->shader, cases, count, sizeof *cases, error);
    free(cases);
    if (!ran)
        return false;

    GpuList list;
    buffer_read(&r->gpu, appender->list, appender->list_offset, sizeof list, &list);
    attempt->stop = has_huge_count(r, &list, count);
    const bool ok = check_length(attempt, &list, count, error) &&
                    check_listed(attempt, appender, count, error) &&
                    (!appender->has_batches || check_ranges(attempt, count, error)) &&
                    check_dispatch(attempt, list.dispatch, count, error);
    return (guards_check(r, error) && ok) ||
           failure_in(error, "after %u calls of %s", count, appender->function);
}

bool check_appender(Attempt *attempt, const Appender *appender, Error *error)
{
    for (size_t i = 0; i < LENGTH(COUNTS); i++)
        if (!check_count(attempt, appender, COUNTS[i], error))
            return false;
    return true;
}
