#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"

// The one call.
void draw_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                   Commands commands, RasterState raster);

// Its pass, for code that draws the scene with other shaders or other calls.
Pass scene_pass(const GpuScene *scene, const View *view, const Shading *shading, Commands commands,
                RasterState raster);

// Turns it off if the commands have double-sided materials. Returns the shader options for that.
uint32_t set_face_culling(const GpuScene *scene, Commands commands, RasterState *raster);

static inline const char *fragment_shader_for(const Shading *shading)
{
    return identifies(shading) ? "raster/identify.frag" : "draw/scene.frag";
}

// Binds such a pass and makes the one call.
void multi_draw(Gpu *gpu, const Pass *pass);
