#include "app/lab/cases.h"
#include "app/lab/labs/labs.h"
#include "app/lab/scenes.h"
#include "base/random.h"
#include "shared/scan.h"

enum { GROUPS = 4, CASES = GROUPS * SCAN_TILE };

// The result of one call in one work group.
typedef struct {
    uint32_t sums[SCAN_TILE], totals[SCAN_TILE];
    uint32_t due[SCAN_TILE + 1]; // the last is the total
} Call;

static const char *mistake_in_sums(const Call *call, uint32_t first_wrong)
{
    bool zero = true, index = true, inclusive = true;
    for (uint32_t i = 0; i < SCAN_TILE; i++) {
        zero = zero && call->sums[i] == 0;
        index = index && call->sums[i] == i;
        inclusive = inclusive && call->sums[i] == call->due[i + 1];
    }
    if (zero)
        return "keeping nothing: every survivor would get slot 0";
    if (index)
        return "keeping everything: each invocation keeps its own slot, and nothing is compacted";
    if (inclusive)
        return "an inclusive sum: leave out this invocation's own value";
    if (first_wrong == SCAN_TILE / 2 || first_wrong == SCAN_TILE / 2 + 1)
        return "one round too few: the last reaches across half of the work group";
    // Invocations that run in lockstep get by without a barrier, so the first few are right.
    return first_wrong >= 4 ? "a missing barrier(): one after all have written, and one after all "
                              "have read"
                            : NULL;
}

static bool check_call(Attempt *attempt, const Call *call, Error *error)
{
    for (uint32_t i = 0; i < SCAN_TILE; i++)
        if (call->sums[i] != call->due[i]) {
            looks_like(attempt, mistake_in_sums(call, i));
            return failure(error, "invocation %u gets %u; the values before it add up to %u", i,
                           call->sums[i], call->due[i]);
        }
    for (uint32_t i = 0; i < SCAN_TILE; i++) {
        if (call->totals[i] == call->due[SCAN_TILE])
            continue;
        if (call->totals[i] == call->due[SCAN_TILE - 1])
            looks_like(attempt, "a total without the last invocation's value");
        else if (call->totals[SCAN_TILE - 1] == call->due[SCAN_TILE])
            looks_like(attempt, "a total that only the last invocation knows: all must read it, "
                                "after a barrier()");
        return failure(error, "invocation %u gets a total of %u, not %u", i, call->totals[i],
                       call->due[SCAN_TILE]);
    }
    return true;
}

static bool check_prefix_sum(Attempt *attempt, Error *error)
{
    SumCase cases[CASES] = {0};
    Random random = {1};
    for (uint32_t i = 0; i < CASES; i++) {
        cases[i].values[0] = 1 + random_below(&random, 32);
        cases[i].values[1] = random_below(&random, 2);
    }
    if (!probe(attempt, "labs/prefix_sum.comp", cases, CASES, sizeof *cases, error))
        return false;
    for (uint32_t turn = 0; turn < 2; turn++)
        for (const SumCase *group = cases; group < cases + CASES; group += SCAN_TILE) {
            Call call = {0};
            for (uint32_t i = 0; i < SCAN_TILE; i++) {
                call.sums[i] = group[i].sums[turn];
                call.totals[i] = group[i].totals[turn];
                call.due[i + 1] = call.due[i] + group[i].values[turn];
            }
            if (!check_call(attempt, &call, error))
                return failure_in(error, "in the %s of two calls", turn ? "second" : "first");
        }
    return true;
}

const Lab PREFIX_SUM_LAB = {
    .folder = "06-prefix-sum",
    .title = "Compaction by prefix sum",
    .files = {{"scan/prefix_sum.glsl", "prefix_sum", .stub = "total = 0;\n    return 0;"}},
    .check_alone = check_prefix_sum,
    .scene = &SCANNED_FIELD,
    .check_camera = check_lists_of_camera};
