#include "app/lab/lab.h"

#include <string.h>

#include "app/lab/labs/labs.h"
#include "base/embedded.h"

const Lab *const LABS[LAB_COUNT + 1] = {
    &DRAW_CALLS_LAB, &INDIRECT_COMMAND_LAB, &FRUSTUM_LAB,   &DISTANCE_LAB, &ATOMICS_LAB,
    &PREFIX_SUM_LAB, &ONE_CALL_LAB,         &MATERIALS_LAB, &BARRIERS_LAB, &PYRAMID_LAB,
    &OCCLUSION_LAB,  &CHALLENGE_LAB,        &CONE_LAB,      NULL,
};

uint32_t lab_number(const Lab *lab)
{
    return (uint32_t)strtoul(lab->folder, NULL, 10);
}

const char *lab_name(const Lab *lab)
{
    return strchr(lab->folder, '-') + 1;
}

const Lab *lab_find(const char *word)
{
    char *end;
    const unsigned long number = strtoul(word, &end, 10);
    for (const Lab *const *lab = LABS; *lab; lab++)
        if ((!*end && number == lab_number(*lab)) || strcmp(word, lab_name(*lab)) == 0 ||
            strcmp(word, (*lab)->folder) == 0)
            return *lab;
    return NULL;
}

// A paragraph per level.
char *lab_hint(const Lab *lab, uint32_t level)
{
    char *path = format_text("assets/labs/%s.hints", lab->folder);
    const char *hint = embedded_find(path)->data;
    free(path);
    for (uint32_t i = 1; i < level; i++)
        hint = strstr(hint, "\n\n") + 2;
    const char *end = strstr(hint, "\n\n");
    return format_text("%.*s", end ? (int)(end - hint) + 1 : (int)strlen(hint), hint);
}

Settings lab_settings(const LabScene *scene)
{
    Settings settings = settings_default();
    settings.cull = scene->cull;
    settings.lod_error = scene->lod_error;
    settings.compaction = scene->compaction;
    settings.show = scene->judged_by_color ? SHOW_SHADED : SHOW_IDS;
    settings.shadows = false;
    settings.forward = true;
    return settings;
}
