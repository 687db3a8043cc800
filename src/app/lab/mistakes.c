#include "app/lab/mistakes.h"

#include "app/lab/cases.h"
#include "lib/frame.h"

enum { MOST_CAMERAS = 6, MOST_OBJECTS = 4096 };

// A mistake has boundaries of its own, and an object may lie on one.
static const double UNEXPLAINED_SHARE = 0.05;

// Adds to misses[m] the answers that mistake m would not have given.
static void mark(const Quiz *quiz, const Question *question, uint32_t given, uint32_t *misses)
{
    if (quiz->answer(question, NO_MISTAKE) != ANY_ANSWER)
        for (uint32_t mistake = 0; mistake < quiz->mistake_count; mistake++)
            misses[mistake] += quiz->answer(question, mistake) != given;
}

static bool ask(Attempt *attempt, const Quiz *quiz, uint32_t camera, uint32_t *misses, Error *error)
{
    const Layout *layout = attempt->r->layout;
    const Viewpoint viewpoint = attempt_viewpoint(attempt, camera);
    const View view = frame_view(attempt->r, &attempt->settings, &viewpoint);
    const uint32_t count = MIN(count_of(layout->objects), MOST_OBJECTS);
    ObjectCase cases[MOST_OBJECTS];
    for (uint32_t i = 0; i < count; i++)
        cases[i] = (ObjectCase){.object = i * (count_of(layout->objects) / count)};
    upload_view(&attempt->r->gpu, &view);
    if (!probe(attempt, quiz->shader, cases, count, sizeof *cases, error))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        const GpuObject *object = &layout->objects[cases[i].object];
        const Question question = {layout, &view.gpu, object,
                                   reference_sphere(layout, &view.gpu, object)};
        const bool was_right = misses[NO_MISTAKE] == 0;
        mark(quiz, &question, cases[i].answer, misses);
        if (was_right && misses[NO_MISTAKE] > 0) {
            quiz->explain(&question, cases[i].answer, error);
            error_prefix(error, "camera %u: object %u", camera + 1,
                         layout->scene_objects[cases[i].object]);
        }
    }
    return true;
}

bool run_quiz(Attempt *attempt, const Quiz *quiz, Error *error)
{
    uint32_t *misses = allocate(quiz->mistake_count, sizeof *misses);
    bool asked = true;
    for (uint32_t i = 0;
         asked && i < MIN(count_of(attempt->setup->loaded->scene.cameras), MOST_CAMERAS); i++)
        asked = ask(attempt, quiz, i, misses, error);

    const uint32_t wrong = misses[NO_MISTAKE];
    uint32_t best = NO_MISTAKE;
    for (uint32_t mistake = 1; mistake < quiz->mistake_count; mistake++)
        best = misses[mistake] < misses[best] ? mistake : best;
    if (misses[best] <= UNEXPLAINED_SHARE * wrong)
        looks_like(attempt, quiz->mistakes[best]);
    free(misses);
    return asked && wrong == 0;
}
