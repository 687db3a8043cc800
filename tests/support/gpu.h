// For tests that draw: one context for the program, and stages on it. Any GL error fails the test.
#pragma once

#include "support/test.h"

#include "app/stage.h"

// Opens the context when first called. Fails the test if there is no driver.
Programs *gpu_programs(void);
const Capabilities *gpu_can(void);

// With LODs and clusters. It takes the scene over, and lasts until the next stage is opened.
Stage *gpu_stage(Scene scene);
Stage *gpu_stage_of_builtin(const char *name, uint32_t objects);
Stage *gpu_stage_with(Programs *own_programs, Scene scene);
void gpu_close_stage(void);

// Draws, waits for the GPU and checks for errors.
FrameReport gpu_draw(Stage *stage, const Settings *settings, const Shot *shot);

// Skips the test if the driver cannot run the method.
void gpu_require(const Stage *stage, const Method *method);

// The share of pixels in which some channel differs by more than `tolerance`.
double share_differing(const Image *a, const Image *b, int tolerance);
