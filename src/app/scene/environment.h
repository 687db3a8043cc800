// Reads the equirectangular image of --environment.
#pragma once

#include "base/error.h"
#include "lib/scene/light.h"

// From a Radiance .hdr file. The caller frees the pixels.
bool environment_read(const char *path, Panorama *panorama, Error *error);
