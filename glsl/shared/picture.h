// What the passes over a picture's pixels share, for C and GLSL.
#pragma once

#define AA_SAMPLES 8  // of each pixel, a frame apart, in a picture that stands still
#define MAX_LAYERS 8u // of see-through surfaces at a pixel

#define CLEARED_TILE                                                                               \
    32u // pixels a side; compute-raster clears only those that the hardware drew in

// What anti-aliasing may assume of the last frame
#define LAST_FRAME_MISSING 0u
#define LAST_FRAME_DIFFERS 1u     // the camera has moved, or the scene may have changed
#define LAST_FRAME_SAME 2u        // but for the place of its sample
#define LAST_FRAMES_COMPARABLE 3u // the camera has stood still for a whole round of samples

RECORD(GpuPicture)
{
    mat4s from_clip; // the inverse of the view's to_clip
    float exposure;  // a factor
    uint32_t layer_count;
    vec2s padding;
};

RECORD(GpuHistory)
{
    mat4s to_last_clip; // from this frame's clip space, neither with its sample's offset
    uint32_t sample_index;
    uint32_t last_frame;  // one of LAST_FRAME_
    uint32_t last_update; // of the objects, that it showed
    uint32_t padding;
};

// Where an object stood before it last moved.
RECORD(GpuLastPlace)
{
    vec4s rows[3];
    uint32_t update; // of the objects, in which it moved; they count from 1
    uint32_t padding[3];
};
