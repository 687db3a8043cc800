// Running compute shaders. Set a shader's uniforms between using and dispatching it.
#pragma once

#include "lib/render/renderer.h"

// `path` is a literal. A shader that does not compile is a fault, and its dispatch does nothing.
void use_compute(Renderer *r, const char *path, const char *defines);

// Binds depth for the next dispatch to fetch, with all that has been drawn into it.
void use_depth(GLuint texture);

// An invocation per item, for a shader that includes core/dispatch.glsl.
void dispatch_items(uint32_t count);

// An invocation per pixel, in work groups of 8 x 8.
void dispatch_pixels(const Target *target);

// As the DispatchCommand that the GPU wrote at `offset` of a buffer says.
void dispatch_indirect(const Renderer *r, uint32_t binding, size_t offset);
