#pragma once

#include "app/scene/read/reading.h"

// By its name or its first bytes.
bool gltf_recognises(const Reading *reading, Bytes file);

// Reads a .gltf or a .glb, whichever the bytes are. Leaves the images for images_decode.
bool gltf_read(Reading *reading, Bytes file);
