// A context with no window and no display, through EGL's device platform.
#pragma once

#include "gl/context.h"

enum { BEST_DEVICE = -1 }; // the first that works, real GPUs before software

typedef struct {
    Gl gl;
    int device;
    void *display, *context;
} Headless;

int headless_device_count(void);
bool headless_open(Headless *headless, int device, Error *error);
void headless_close(Headless *headless);
