#include "app/inspect/explanation.h"

#include <stdarg.h>

const char *const FATE_NAMES[] = {[FATE_DRAWN] = "drawn",
                                  [FATE_OUTSIDE_FRUSTUM] = "frustum",
                                  [FATE_TOO_FAR] = "distance",
                                  [FATE_OCCLUDED] = "occlusion"};

uint32_t slot_of_object(const LoadedScene *loaded, uint32_t object)
{
    return loaded->world.objects.entries[object].value & OBJECT_INDEX;
}

static uint32_t mesh_of(const Layout *layout, const GpuModel *model)
{
    return layout->geometries[model->geometry].mesh;
}

ObjectNames names_at_slot(const LoadedScene *loaded, uint32_t slot)
{
    const Layout *layout = &loaded->layout;
    const Names *names = &loaded->scene.names;
    const GpuObject *stored = &layout->objects[slot];
    const uint32_t object = layout->scene_objects[slot];
    const NamedRun run =
        object_names(names, object, mesh_of(layout, &layout->models[stored->model]));
    return (ObjectNames){object, name_text(names, run.node), name_text(names, run.mesh),
                         material_name(names, stored->material)};
}

Explanation explanation_of(const LoadedScene *loaded, const Settings *settings,
                           const GpuExplanation *answer)
{
    const Layout *layout = &loaded->layout;
    const GpuModel *model = &layout->models[layout->objects[answer->object].model];
    const Shape *shape = &layout->shapes[mesh_of(layout, model)];
    const uint32_t lod = MIN(answer->batch - model->first_batch, model->lod_count - 1);
    const GpuBatch *batch = &layout->batches[model->first_batch + lod];
    const float to_pixels = answer->error_scale * settings->lod_error;
    return (Explanation){.gpu = *answer,
                         .names = names_at_slot(loaded, answer->object),
                         .hidden_by = answer->hidden_by < count_of(layout->objects)
                                          ? names_at_slot(loaded, answer->hidden_by)
                                          : (ObjectNames){.object = NO_OBJECT},
                         .lod = lod,
                         .lod_count = model->lod_count,
                         .triangles = shape->chain.levels[lod].index_count / 3,
                         .full_triangles = shape->chain.levels[0].index_count / 3,
                         .allowed_error = settings->lod_error,
                         .error = lod > 0 ? batch->error * to_pixels : 0,
                         .coarser_error =
                             lod + 1 < model->lod_count ? batch[1].error * to_pixels : INFINITY,
                         .clusters_choose_levels = shape->paged && settings->lod_error > 0 &&
                                                   settings_in_use(settings).cull & CULL_CLUSTER};
}

void explanations_find_commands(Explanation *explanations, uint32_t count, const LoggedDraw *draws)
{
    struct {
        uint32_t key;
        Explanation *value;
    } *at_slot = NULL;
    uint32_t lowest = NO_OBJECT, highest = 0; // so that one object needs no hashing
    for (Explanation *each = explanations; each < explanations + count; each++) {
        each->buffer = 0;
        hmput(at_slot, each->gpu.object, each);
        lowest = MIN(lowest, each->gpu.object);
        highest = MAX(highest, each->gpu.object);
    }
    for (uint32_t buffer = 0; buffer < count_of(draws); buffer++) {
        const LoggedDraw *draw = &draws[buffer];
        for (uint32_t index = 0; index < count_of(draw->commands) && !draw->shadow; index++) {
            const LoggedObjects objects = logged_objects(draw, index);
            for (uint32_t i = 0; i < objects.count; i++) {
                uint32_t slot = objects.slots[i];
                Explanation *found =
                    slot >= lowest && slot <= highest ? hmget(at_slot, slot) : NULL;
                if (!found || found->buffer > 0)
                    continue;
                found->buffer = buffer + 1;
                found->command_index = index;
                found->command = draw->commands[index];
            }
        }
    }
    hmfree(at_slot);
}

static Phrase phrase(const char *format, ...) PRINTF_LIKE(1);
static Phrase phrase(const char *format, ...)
{
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

Phrase describe_fate(const Explanation *explanation)
{
    static const char *const WORDS[] = {[FATE_DRAWN] = "drawn",
                                        [FATE_OUTSIDE_FRUSTUM] = "outside the frustum",
                                        [FATE_TOO_FAR] = "too far",
                                        [FATE_OCCLUDED] = "occluded"};
    return phrase("%s", WORDS[explanation->gpu.fate]);
}

float deciding_margin(const GpuExplanation *answer)
{
    switch (answer->fate) {
    case FATE_OUTSIDE_FRUSTUM:
        return answer->frustum_margin;
    case FATE_TOO_FAR:
        return answer->distance_margin;
    case FATE_OCCLUDED:
        return answer->occlusion_margin;
    default:
        return fminf(answer->frustum_margin,
                     fminf(answer->distance_margin, answer->occlusion_margin));
    }
}

Phrase describe_margin(const Explanation *explanation)
{
    static const char *const PLANES[] = {"left", "right", "bottom", "top", "near", "far"};
    const GpuExplanation *answer = &explanation->gpu;
    const float margin = deciding_margin(answer);
    const double size = fabs((double)margin);
    const bool passes = answer->fate == FATE_DRAWN;
    if (answer->covers_no_pixel)
        return phrase("its box covers no pixel's centre");
    if (isinf(margin))
        return phrase("no test can remove it here");
    if (margin == answer->frustum_margin)
        return phrase("%.4g %s the %s plane", size, passes ? "inside" : "outside",
                      PLANES[answer->nearest_plane]);
    if (margin == answer->distance_margin)
        return phrase("%.4g %s the draw distance", size, passes ? "within" : "past");
    return phrase(passes ? "%.4g short of being hidden" : "%.4g behind what hides it", size);
}

Phrase describe_lod(const Explanation *explanation)
{
    const double error = (double)explanation->error, coarser = (double)explanation->coarser_error;
    if (explanation->allowed_error == 0)
        return phrase("levels of detail are off");
    if (explanation->clusters_choose_levels)
        return phrase("or coarser: each cluster chooses");
    if (explanation->lod_count == 1)
        return phrase("the mesh has no other level");
    if (explanation->lod + 1 == explanation->lod_count)
        return phrase("the coarsest, off by %.2g px", error);
    if (!isfinite(coarser))
        return phrase("its sphere reaches the camera");
    return phrase("the next is off by %.3g px, over %.3g", coarser,
                  (double)explanation->allowed_error);
}
