#include "app/viewer/pace.h"

#include <math.h>

enum { WARM_UP = 2, FULL_SIZE = 100000, SMALLEST = 5000 };

static const double INTERACTIVE_MS = 50;

Pace pace_start(bool software)
{
    return (Pace){.objects = software ? SMALLEST : FULL_SIZE};
}

bool pace_measure(Pace *pace, double frame_ms)
{
    if (pace->settled || ++pace->frames <= WARM_UP)
        return false;
    const double slowness = frame_ms / INTERACTIVE_MS;
    pace->slowness = pace->frames == WARM_UP + 1 ? slowness : fmin(pace->slowness, slowness);
    pace->settled = pace->slowness <= 1;
    if (pace->settled || pace->frames < WARM_UP + PACE_SAMPLES)
        return false;

    pace->frames = 0;
    if (pace->half_resolution) { // the effects are worth half of the frame rate
        pace->settled = true;
        return pace->plain = pace->slowness > 2;
    }
    if (pace->objects == SMALLEST) { // what is left is the cost of pixels
        pace->half_resolution = true;
        return true;
    }
    // By half again, since part of a frame does not shrink with the scene.
    const double fitting = pace->objects / pace->slowness / 2;
    pace->objects = (uint32_t)fmax(floor(fitting / SMALLEST), 1) * SMALLEST;
    return true;
}
