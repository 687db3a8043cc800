// Times differ from machine to machine, so only the counts and the arithmetic are judged.
#include "app/lab/labs/labs.h"
#include "app/lab/questions.h"
#include "app/lab/sheet.h"

enum { OBJECTS = 20000, BATCHES = 400 }; // of the handout's command; a test runs it

static const double ROUNDING = 0.05;

static const char SWAPPED[] = "the two methods the wrong way round";

static const Item COUNTS[] = {
    {"per_object_calls", OBJECTS, {{BATCHES, SWAPPED}}},
    {"instanced_calls",
     BATCHES,
     {{OBJECTS, SWAPPED}, {1, "one call for everything: instancing needs one per batch"}}},
    {"instanced_calls_at_200000",
     BATCHES,
     {{10 * BATCHES, "calls that grow with the objects: they grow with the batches"}}},
};

static bool is_near(double given, double due)
{
    return fabs(given - due) <= ROUNDING * fabs(due);
}

static bool check_answers(Attempt *attempt, const char *sheet, Error *error)
{
    double per_object, instanced, given;
    if (!check_items(attempt, sheet, COUNTS, LENGTH(COUNTS), error) ||
        !sheet_measure(sheet, "per_object_cpu_ms", &per_object, error) ||
        !sheet_measure(sheet, "instanced_cpu_ms", &instanced, error) ||
        !sheet_number(sheet, "microseconds_per_call", &given, error))
        return false;
    const double due = 1000 * (per_object - instanced) / (OBJECTS - BATCHES);
    if (is_near(given, due)) {
        error_set(&attempt->result.note, "the times are your own: only the arithmetic is checked");
        return true;
    }
    if (is_near(given, due / 1000) || is_near(given, due * 1000))
        looks_like(attempt, "the wrong unit: a millisecond is 1,000 microseconds");
    else if (is_near(given, 1000 * per_object / OBJECTS))
        looks_like(attempt,
                   "charging the whole frame to the calls: subtract what both methods pay");
    return failure(error, "microseconds_per_call = %g does not follow from your two times", given);
}

static bool check(Attempt *attempt, Error *error)
{
    return check_sheet(attempt, check_answers, error);
}

const Lab DRAW_CALLS_LAB = {.folder = "01-draw-calls",
                            .title = "What a draw call costs",
                            .in_class = true,
                            .files = {ANSWERS_FILE("01-draw-calls")},
                            .check_alone = check};
