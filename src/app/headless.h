// A context with no window and no display, through EGL's device platform.
#pragma once

#include "lib/gpu/context.h"

enum { BEST_DEVICE = -1 }; // see device_choice.h

// For shaders that may be wrong, the driver is asked to keep them within their buffers.
typedef enum { OUR_SHADERS, ANY_SHADERS } Shaders;

typedef struct {
    Gl gl;
    int device;
    const char *reason; // why this device is used
    void *display, *context;
} Headless;

int headless_device_count(void);
bool headless_device_is_gpu(int device);

// Tells the user which device it took, if that may come as a surprise.
bool headless_open(Headless *headless, int device, Shaders shaders, Error *error);
void headless_close(Headless *headless);
