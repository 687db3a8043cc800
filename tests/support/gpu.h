// For tests that draw: one context for the program, and scenes on it. Any GL error fails the test.
#pragma once

#include "support/test.h"

#include "app/loaded_scene.h"

// Opens the context when first called. Fails the test if there is no driver.
Programs *gpu_programs(void);
const Capabilities *gpu_can(void);

// With LODs and clusters. It takes the scene over, and lasts until the next one is loaded.
LoadedScene *gpu_load(Scene scene);
LoadedScene *gpu_load_builtin(const char *name, uint32_t objects);
LoadedScene *gpu_load_with(Programs *own_programs, Scene scene);
void gpu_unload(void);

// Draws, waits for the GPU and checks for errors.
FrameReport gpu_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint);

// Skips the test if the driver cannot run the method.
void gpu_require(const LoadedScene *loaded, const Method *method);

// The share of pixels in which some channel differs by more than `tolerance`.
double share_differing(const Image *a, const Image *b, int tolerance);
