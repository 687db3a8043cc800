// OBJ, PLY, STL, FBX and DAE, through assimp.
#pragma once

#include "app/scene/read/reading.h"

// By its name.
bool import_recognises(const Reading *reading);

// Its header may hold any bytes, even those that start a text file.
bool import_is_binary_stl(const Reading *reading, Bytes file);

// Leaves the images for images_decode.
bool import_read(Reading *reading, Bytes file);
