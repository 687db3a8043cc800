// FBX and DAE, through assimp.
#pragma once

#include "app/scene/read/reading.h"

// Leaves the images for images_decode.
bool import_read(Reading *reading, Bytes file);
