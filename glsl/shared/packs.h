// Larger triangles are drawn by whole work groups, for C and GLSL. The pixels in the boxes of a
// cluster's triangles are numbered, and cut into packs of equal size.
#pragma once

#define PACK_PIXELS 4096 // about

RECORD(GpuPixelPack)
{
    uint32_t task;
    uint32_t triangles[2]; // a bit each
    uint32_t part;         // which of the task's packs it is,
    uint32_t parts;        // and of how many
};
