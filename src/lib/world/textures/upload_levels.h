#pragma once

#include "lib/gpu/context.h"
#include "lib/layout/materials/texture_levels.h"

// GL_NONE if this driver cannot hold such blocks.
GLenum internal_format(ImageFormat format, bool srgb);

// Makes a 2D texture with all its mipmaps, and says how large it is.
GLuint upload_texture(const TextureRequest *request, int64_t *bytes);
