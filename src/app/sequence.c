#include "app/sequence.h"

double sequence_seconds(const Sequence *sequence, uint32_t frame)
{
    return sequence->first.seconds + frame / (sequence->rate > 0 ? sequence->rate : USUAL_RATE);
}

Viewpoint sequence_frame(const Sequence *sequence, uint32_t frame)
{
    Viewpoint viewpoint = sequence->first;
    const double seconds = sequence_seconds(sequence, frame);
    if (sequence->path)
        viewpoint.camera = camera_uncropped(camera_on_path(sequence->path, sequence->fov, seconds),
                                            (float)viewpoint.width / (float)viewpoint.height);
    viewpoint = viewpoint_after(viewpoint, frame, sequence->turn);
    viewpoint.seconds = seconds;
    return viewpoint;
}

bool sequence_moves(const Sequence *sequence)
{
    return sequence->turn != 0 || sequence->first.animated;
}

uint32_t sequence_cover_path(Sequence *sequence, FrameChoice choice, uint32_t most)
{
    const double duration = sequence->path->duration, start = sequence->first.seconds;
    sequence->rate = choice.rate > 0 ? choice.rate : USUAL_RATE;
    if (duration <= 0 || (choice.frames && (choice.rate > 0 || choice.has_time)))
        return MAX(choice.frames, 1);
    const double left = fmax(duration * (floor(start / duration) + 1) - start, 1e-6);
    // Less a little, since a float's 0.1 s is over 6 frames long.
    const double whole = ceil(left * sequence->rate * (1 - 1e-6));
    if (!choice.frames && (choice.rate > 0 || whole <= most))
        return (uint32_t)fmin(fmax(whole, 1), UINT32_MAX);
    const uint32_t frames = choice.frames ? choice.frames : most;
    sequence->rate = frames / left;
    return frames;
}
