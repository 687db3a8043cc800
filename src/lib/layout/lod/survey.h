// Looks over a scene once, so that each mesh's setting can then be made on any thread.
#pragma once

#include "lib/layout/lod/stand_in.h"

typedef struct Survey Survey;

// The scene must outlive the survey, and the survey its settings.
Survey *survey_scene(const Scene *scene);
void survey_free(Survey *survey);

LodSetting survey_setting(const Survey *survey, uint32_t mesh);

// An stb_ds array, which the survey owns.
const Assembly *survey_assemblies(const Survey *survey);
LodSetting survey_stand_in(const Survey *survey, const Assembly *assembly, const StandIn *stand_in);

void setting_free(LodSetting *setting);
