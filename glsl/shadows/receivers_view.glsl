#include "shared/occlusion.h"
#include "shared/shadows.h"

// How the picture of a cascade's receivers relates to the cascade's own view.
GpuPyramidView receivers_view(GpuView of_cascade)
{
    for (int column = 0; column < 4; column++)
        of_cascade.to_clip[column].z *= RECEIVER_DEPTH_SCALE;
    return GpuPyramidView(of_cascade.to_clip, of_cascade.eye, RECEIVER_TILE_BITS);
}
