// The frames that a command draws, one after another: where each looks from, and when.
#pragma once

#include "app/scene/open.h"
#include "lib/settings.h"

typedef struct {
    Viewpoint first;
    const CameraPath *path; // that the camera follows, or NULL
    float fov;              // in place of the path's own, or 0
    float turn;             // about +Y, in radians a frame
    double rate;            // frames to a second of animation; 0 for USUAL_RATE
} Sequence;

enum { USUAL_RATE = 60 };

Viewpoint sequence_frame(const Sequence *sequence, uint32_t frame);
double sequence_seconds(const Sequence *sequence, uint32_t frame);

// The frame in the middle of one of `parts` equal parts.
static inline uint32_t spread_frame(uint32_t part, uint32_t parts, uint32_t frames)
{
    return (uint32_t)((2 * (uint64_t)part + 1) * frames / (2 * (uint64_t)parts));
}

// Whether any two frames differ.
bool sequence_moves(const Sequence *sequence);

// What a user said of the frames along a path. Zeros leave each open.
typedef struct {
    uint32_t frames;
    double rate;
    bool has_time;
} FrameChoice;

// Sets the rate, and returns how many frames to draw. Unless the choice rules it out, they reach
// from the first frame's time to the end of the path. `most` limits a number that was left open.
uint32_t sequence_cover_path(Sequence *sequence, FrameChoice choice, uint32_t most);
