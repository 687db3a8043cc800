#include <string.h>

#include "app/lab/cases.h"
#include "app/lab/guards.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"

// Every third batch is empty. No two fields of the cases hold the same number, so a number tells
// where it was taken from.
enum { BATCHES = 100, FILLED = BATCHES - (BATCHES + 2) / 3, FIELDS = 5, APART = 1000 };

static const char *const FIELD_NAMES[FIELDS] = {"index_count", "instance_count", "first_index",
                                                "base_vertex", "base_instance"};

static CommandCase case_of(uint32_t batch)
{
    return (CommandCase){{.index_count = APART + batch,
                          .first_index = 3 * APART + batch,
                          .base_vertex = (int32_t)(4 * APART + batch)},
                         {.count = batch % 3 ? 2 * APART + batch : 0, .first = 5 * APART + batch}};
}

static const char *mistake_in(uint32_t field, uint32_t given, uint32_t due)
{
    if (given % APART == due % APART && given / APART >= 1 && given / APART <= FIELDS)
        return "fields in the wrong order: see DrawElementsCommand in the handout";
    if (field == 4 && given == 0)
        return "every command reading the visible list from 0: each has its own range";
    if (field == 1 && given == 1)
        return "one instance a command: it draws every object of its range";
    if (field == 2 && given == due * sizeof(uint32_t))
        return "first_index in bytes: it counts indices";
    if (field == 0 && given == due / 3)
        return "counting triangles: index_count counts indices";
    return NULL;
}

static bool check_command(Attempt *attempt, uint32_t slot, const uint32_t words[FIELDS], bool *seen,
                          Error *error)
{
    if (memcmp(words, (uint32_t[FIELDS]){0}, FIELDS * sizeof *words) == 0) {
        looks_like(attempt, "a slot that is not the value that atomicCounterIncrement returns");
        return failure(error, "command %u of %d was never written", slot, FILLED);
    }
    const uint32_t batch = words[3] ? words[3] % APART : words[0] % APART;
    for (uint32_t field = 0; field < FIELDS; field++) {
        const uint32_t due = (field + 1) * APART + batch;
        if (words[field] != due) {
            looks_like(attempt, mistake_in(field, words[field], due));
            return failure(error, "a command's %s is %u, not %u", FIELD_NAMES[field], words[field],
                           due);
        }
    }
    if (batch >= BATCHES || seen[batch])
        return failure(error, "batch %u has two commands", batch);
    return seen[batch] = true;
}

static bool check_commands(Attempt *attempt, Error *error)
{
    GpuCounters counters;
    uint32_t commands[BATCHES][FIELDS];
    buffer_read(&attempt->r->gpu, attempt->r->lists.counters, 0, sizeof counters, &counters);
    buffer_read(&attempt->r->gpu, attempt->r->lists.commands, 0, sizeof commands, commands);
    if (counters.draw_count == 0)
        looks_like(attempt, "keeping nothing: draw_count never rises, so the call draws nothing");
    if (counters.draw_count == BATCHES)
        looks_like(attempt, "keeping everything: empty batches are counted too");
    if (counters.draw_count != FILLED)
        return failure(error, "draw_count is %u", counters.draw_count);

    bool seen[BATCHES] = {0};
    for (uint32_t slot = 0; slot < FILLED; slot++)
        if (!check_command(attempt, slot, commands[slot], seen, error))
            return false;
    return true;
}

bool check_write_command(Attempt *attempt, Error *error)
{
    Renderer *r = attempt->r;
    CommandCase cases[BATCHES];
    for (uint32_t i = 0; i < BATCHES; i++)
        cases[i] = case_of(i);
    guarded_create(&r->gpu, r->lists.commands, BATCHES * sizeof(DrawElementsCommand));
    buffer_zero(&r->gpu, r->lists.counters, sizeof(GpuCounters));
    if (!probe(attempt, "labs/write_command.comp", cases, BATCHES, sizeof *cases, error))
        return false;
    return (guards_check(r, error) && check_commands(attempt, error)) ||
           failure_in(error, "for %d batches, of which %d have objects", BATCHES, FILLED);
}

const Lab ONE_CALL_LAB = {.folder = "07-one-call",
                          .title = "Commands and their count",
                          .in_class = true,
                          .files = {COMMAND_FILE},
                          .check_alone = check_write_command,
                          .scene = &FIELD,
                          .check_camera = check_lists_of_camera};
