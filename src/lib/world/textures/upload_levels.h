#pragma once

#include <glad/gl.h>

#include "lib/layout/materials/texture_levels.h"

// GL_NONE if the driver cannot hold the format's blocks in that colour space.
GLenum internal_format(ImageFormat format, bool srgb);

enum { NO_LAYER = -1 };

// Into a 2D texture, or a layer of an RGBA8 array.
void upload_levels(GLuint texture, GLint layer, const TextureLevels *levels, bool srgb);
