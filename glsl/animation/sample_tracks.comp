// An invocation per track and phase: writes a morph weight into its pose, or a node's translation,
// rotation or scale for compose_joints.comp.
#include "animation/track.glsl"
#include "core/dispatch.glsl"

layout(std430) readonly buffer Tracks { GpuTrack tracks[]; };
layout(std430) readonly buffer Samples { GpuSample samples[]; };
layout(std430) writeonly buffer Poses { float pose_floats[]; };

layout(location = 0) uniform uint sample_count;
layout(location = 1) uniform uint at_rest;
layout(location = 2) uniform uint seconds_low; // the two halves of a double
layout(location = 3) uniform uint seconds_high;

void main()
{
    if (invocation_index() >= sample_count)
        return;
    GpuSample job = samples[invocation_index()];
    GpuTrack track = tracks[job.track];
    double seconds = packDouble2x32(uvec2(seconds_low, seconds_high));
    vec4 value = at_rest != 0 ? track.rest : sample_track(track, seconds + job.phase);
    for (uint i = 0; i < track.width; i++)
        pose_floats[job.destination + i] = value[i];
}
