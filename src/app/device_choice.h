// Which device to draw on without a window, when the user names none. It should be the window's
// GPU, so that `bench` judges what the user sees. It is software only if no GPU works.
#pragma once

#include "lib/gpu/context.h"

enum { MOST_DEVICES = 32 };

typedef enum {
    DEVICE_GPU,
    DEVICE_SOFTWARE,
    DEVICE_REPEATED, // a GPU that another vendor's driver has listed already
} DeviceKind;

typedef struct {
    int count;
    DeviceKind kinds[MOST_DEVICES];
    // Closes the device that was open, if any. NULL if this one is refused.
    const Capabilities *(*open)(void *state, int device, Error *error);
    // The name of what a window would be drawn by, to free, or NULL without a display.
    char *(*window_renderer)(void);
    void *state;
} DeviceList;

typedef struct {
    const char *reason;
    Error note; // for the user, unless there was nothing to choose
} DeviceChoice;

// Leaves the chosen device open. Fails if every device is refused.
bool choose_device(const DeviceList *devices, DeviceChoice *choice, Error *error);
