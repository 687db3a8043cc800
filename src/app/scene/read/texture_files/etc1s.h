#pragma once

#include "app/scene/read/texture_files/texture_file.h"

// Fills every level of an RGBA8 image from a KTX2 file in ETC1S with BasisLZ.
bool etc1s_decode(const TextureFile *file, const Image *image, Error *error);
