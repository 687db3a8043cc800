#pragma once

#include "app/scene/read/reading.h"

// Decodes the sources into the scene's images, on all cores. One that is missing or damaged gets a
// warning, and the maps that use it are switched off. One past the limits refuses the file.
bool images_decode(Reading *reading);
