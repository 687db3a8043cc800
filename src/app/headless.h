// A context with no window and no display, through EGL's device platform.
#pragma once

#include "lib/gpu/context.h"

enum { BEST_DEVICE = -1 }; // the first that works, real GPUs before software

// For shaders that may be wrong, the driver is asked to keep them within their buffers.
typedef enum { OUR_SHADERS, ANY_SHADERS } Shaders;

typedef struct {
    Gl gl;
    int device;
    void *display, *context;
} Headless;

int headless_device_count(void);
bool headless_open(Headless *headless, int device, Shaders shaders, Error *error);
void headless_close(Headless *headless);
