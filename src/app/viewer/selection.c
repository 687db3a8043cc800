#include "app/viewer/selection.h"

#include "base/os.h"

static const double SECONDS_BETWEEN_ANSWERS = 0.15; // so that the numbers can be read

void selection_free(Selection *selection)
{
    download_free(&selection->picked);
    download_free(&selection->answer);
    *selection = (Selection){0};
}

void selection_set(Selection *selection, uint32_t object, bool whole_batch)
{
    selection->is_explained &= object == selection->object;
    selection->has_object = object != NO_OBJECT;
    selection->object = object;
    selection->whole_batch = whole_batch;
}

void selection_pick(Selection *selection, vec2s place)
{
    selection->wants_pick = true;
    selection->pick_at = place;
}

bool selection_is_pending(const Selection *selection)
{
    return selection->wants_pick || selection->picked.fence ||
           (selection->has_object && !selection->is_explained);
}

static uint32_t pixel_at(float share, uint32_t size)
{
    return MIN((uint32_t)(glm_clamp_zo(share) * (float)size), size - 1);
}

static void update_pick(Selection *selection, const DrawnFrame *frame)
{
    const Layout *layout = &frame->loaded->layout;
    const uint32_t *slot = download_take(&selection->picked);
    if (slot)
        selection_set(selection,
                      *slot < count_of(layout->objects) ? layout->scene_objects[*slot] : NO_OBJECT,
                      false);
    if (!selection->wants_pick)
        return;
    selection->wants_pick = false;
    Buffer *picked = query_pixel(frame, pixel_at(selection->pick_at.x, frame->viewpoint->width),
                                 pixel_at(selection->pick_at.y, frame->viewpoint->height));
    download_start(&selection->picked, &frame->loaded->renderer->gpu, picked, sizeof(uint32_t));
}

static void update_explanation(Selection *selection, const DrawnFrame *frame, uint32_t slot,
                               const LoggedDraw *draws)
{
    const GpuExplanation *answer = download_take(&selection->answer);
    if (answer && answer->object == slot) {
        selection->explanation = explanation_of(frame->loaded, frame->settings, answer);
        explanations_find_commands(&selection->explanation, 1, draws);
        selection->is_explained = true;
    }
    const double now = os_seconds();
    if (selection->answer.fence ||
        (selection->is_explained && now - selection->asked_at < SECONDS_BETWEEN_ANSWERS))
        return;
    selection->asked_at = now;
    const bool may_be_hidden =
        !selection->is_explained || selection->explanation.gpu.fate == FATE_OCCLUDED;
    download_start(&selection->answer, &frame->loaded->renderer->gpu,
                   query_objects(frame, &slot, 1, may_be_hidden), sizeof *answer);
}

void selection_update(Selection *selection, const DrawnFrame *frame, const LoggedDraw *draws)
{
    update_pick(selection, frame);
    if (!selection->has_object)
        return;
    const uint32_t slot = slot_of_object(frame->loaded, selection->object);
    update_explanation(selection, frame, slot, draws);
    draw_outline(frame, slot, selection->whole_batch);
}
