#pragma once

#include "lib/gpu/programs.h"
#include "lib/settings.h"

// Starts the driver on the shaders that do not depend on the scene. Called before a scene is read,
// it lets a first run compile them meanwhile.
void warm_up(Programs *programs, const Settings *settings);
