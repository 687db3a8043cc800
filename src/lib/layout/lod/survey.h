// Looks over a scene once, so that each mesh's setting can then be made on any thread.
#pragma once

#include "lib/layout/lod/setting.h"

typedef struct Survey Survey;

// The scene must outlive the survey, and the survey its settings.
Survey *survey_scene(const Scene *scene);
void survey_free(Survey *survey);

LodSetting survey_setting(const Survey *survey, uint32_t mesh);
void setting_free(LodSetting *setting);
