#include "app/verify/verify.h"

#include "app/methods/methods.h"
#include "base/progress.h"

typedef enum { EXACT_LISTS, LISTS_OF_TWO_PHASES, PICTURES, BLOCKS, ROUND_COUNT } Round;

static bool run_trial(LoadedScene *loaded, Settings settings, const Trial *trial, uint32_t camera,
                      Round round, Tally *tally, Error *error)
{
    if (round == PICTURES)
        return check_picture(loaded, &settings, &trial->viewpoint, &tally->pictures, error);
    if (round == BLOCKS)
        return check_blocks(loaded, &settings, &trial->viewpoint, camera, &tally->blocks, error);
    if (settings.distance == 0)
        settings.distance = trial->distance;
    if (round == LISTS_OF_TWO_PHASES)
        return !(settings.cull & settings.method->cull & CULL_OCCLUSION) ||
               check_lists(loaded, &settings, &trial->viewpoint, &(ListTally){0}, error);
    settings.cull &= ~(uint32_t)CULL_OCCLUSION;
    return check_lists(loaded, &settings, &trial->viewpoint, &tally->lists, error);
}

// Each round visits all cameras in turn, so that a frame's pyramid comes from the camera before.
bool verify_trials(LoadedScene *loaded, const Settings *settings, const Trial *trials,
                   uint32_t cameras, Tally *tally, Error *error)
{
    *tally = (Tally){0};
    if (!method_can_run(settings->method, loaded->renderer, error))
        return false;
    loaded->patience = PATIENCE_RAISES_BUDGET; // it compares with full detail
    Progress progress = progress_start("verifying");
    bool ok = true;
    for (uint32_t step = 0; ok && step < ROUND_COUNT * cameras; step++) {
        const uint32_t camera = step % cameras;
        const Round round = step / cameras;
        const Trial trial = round == BLOCKS ? stepped_back(trials[camera], camera) : trials[camera];
        ok = run_trial(loaded, *settings, &trial, camera, round, tally, error);
        if (!ok)
            name_camera(error, camera, &loaded->scene, &trial.viewpoint);
        progress_show(&progress, (double)step / (ROUND_COUNT * cameras));
    }
    progress_clear();
    return ok && check_block_share(settings, &tally->blocks, error);
}

bool verify_scene(LoadedScene *loaded, const Settings *settings, const Viewpoint *first,
                  uint32_t cameras, Tally *tally, Error *error)
{
    Trial *trials = make_trials(&loaded->layout, first, cameras);
    const bool ok = verify_trials(loaded, settings, trials, cameras, tally, error);
    free(trials);
    return ok;
}
