#pragma once

#include "app/scene/read/reading.h"

// Binary or text. Leaves the images for images_decode.
bool ply_read(Reading *reading, Bytes file);
