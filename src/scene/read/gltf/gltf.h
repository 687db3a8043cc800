#pragma once

#include "scene/read/reading.h"

// Reads a .gltf or a .glb, whichever the bytes are. Leaves the images for images_decode.
bool gltf_read(Reading *reading, Bytes file);
