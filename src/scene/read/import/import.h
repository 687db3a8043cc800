// OBJ, PLY, STL, FBX and DAE, through assimp.
#pragma once

#include "scene/read/reading.h"

// By its name.
bool import_recognises(const Reading *reading);

// Leaves the images for images_decode.
bool import_read(Reading *reading, Bytes file);
