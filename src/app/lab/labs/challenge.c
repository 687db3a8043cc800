#include <string.h>

#include "app/lab/labs/labs.h"
#include "app/lab/questions.h"
#include "app/lab/scenes.h"
#include "app/lab/sheet.h"
#include "lib/frame.h"

enum { LEAST_WORDS = 80, TIMED_FRAMES = 31 };

static const double MOST_CPU_MS = 1;

static bool check_comparison(Attempt *attempt, const char *sheet, Error *error)
{
    static const char *const NAMES[] = {"per_object_cpu_ms", "instanced_cpu_ms",
                                        "cpu_cull_cpu_ms",   "readback_cpu_ms",
                                        "per_batch_cpu_ms",  "multidraw_cpu_ms"};
    static const Item CALLS[] = {
        {"per_batch_calls", 400, {{1, "multi-draw: without it, each batch needs its own call"}}},
        {"multidraw_calls", 1, {{400, "counting commands: one call reads them all"}}},
    };
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        if (!sheet_measure(sheet, NAMES[i], &(double){0}, error))
            return false;
    return check_items(attempt, sheet, CALLS, LENGTH(CALLS), error);
}

// Lines that start with '#' are the questions.
static uint32_t count_words(const char *text)
{
    uint32_t words = 0;
    for (const char *c = text + strspn(text, " \t\r\n"); *c; c += strspn(c, " \t\r\n")) {
        const bool is_question = *c == '#' && (c == text || c[-1] == '\n' || c[-1] == '\r');
        words += !is_question;
        c += strcspn(c, is_question ? "\r\n" : " \t\r\n");
    }
    return words;
}

static bool check_write_up(const Attempt *attempt, Error *error)
{
    char *text = text_read(attempt->setup->folder, "webgpu.md", error);
    if (!text)
        return false;
    const uint32_t words = count_words(text);
    free(text);
    return words >= LEAST_WORDS ||
           failure(error, "webgpu.md has %u words of yours; write at least %d", words, LEAST_WORDS);
}

static bool check_functions(Attempt *attempt, Error *error)
{
    return check_frustum(attempt, error) && check_distance_and_lod(attempt, error) &&
           check_keep(attempt, error) && check_write_command(attempt, error);
}

static bool check_cpu_time(Attempt *attempt, Error *error)
{
    Renderer *r = attempt->r;
    if (r->gpu.gl->can.software) {
        error_set(&attempt->result.note,
                  "time is not graded on a software driver; your instructor reads webgpu.md");
        return true;
    }
    double least = HUGE_VAL; // other programs on the same GPU can only add to a frame's time
    for (uint32_t i = 0; i < TIMED_FRAMES; i++) {
        if (!frame_draw(r, &attempt->settings, &attempt->viewpoint, error))
            return false;
        least = fmin(least, reports_take_last(&r->reports).cpu_ms);
    }
    error_set(&attempt->result.note,
              "a frame takes %.3f ms of CPU; your instructor reads webgpu.md", least);
    return least < MOST_CPU_MS ||
           failure(error, "a frame takes %.3f ms of CPU, and the limit is %g", least, MOST_CPU_MS);
}

static bool check_the_rest(Attempt *attempt, Error *error)
{
    return check_sheet(attempt, check_comparison, error) && check_write_up(attempt, error) &&
           check_cpu_time(attempt, error);
}

const Lab CHALLENGE_LAB = {
    .folder = "12-challenge",
    .title = "Challenge: 100,000 objects in one call",
    .files = {FRUSTUM_FILE,
              DISTANCE_FILE,
              LOD_FILE,
              KEEP_FILE,
              COMMAND_FILE,
              ANSWERS_FILE("12-challenge"),
              {"webgpu.md", .blank = BLANK_ANSWERS, .origin = "assets/labs/12-challenge.md"}},
    .check_alone = check_functions,
    .scene = &PLAIN,
    .check_camera = check_lists_of_camera,
    .check_last = check_the_rest};
