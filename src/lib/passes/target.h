// The picture being drawn: sRGB colour and 32-bit float depth.
#pragma once

#include "lib/gpu/pass.h"
#include "lib/scene/image.h"

typedef struct {
    Texture *color, *depth;
} Target;

Target target_create(Gpu *gpu);

// Fails at a size past the driver's limit, or if memory runs out.
bool target_resize(Gpu *gpu, Target target, uint32_t width, uint32_t height, Error *error);

// For passes that draw what `show` asks for into it.
RasterState target_raster(Target target, Show show);

// Binds it for blits and overlays, once all that passes store to it is there.
GLuint target_framebuffer(Gpu *gpu, Target target);

// It waits for the GPU. The caller frees the pixels.
Image target_read_color(Gpu *gpu, Target target);
