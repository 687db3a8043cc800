#pragma once

#include "app/scene/read/reading.h"

// Wavefront OBJ, with its MTL libraries. Leaves the images for images_decode.
bool obj_read(Reading *reading, Bytes file);
