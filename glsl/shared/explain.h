// What culling makes of one object, and by how much. For C and GLSL.
#pragma once

#define NO_OBJECT 0xffffffffu

// A margin is how far the object would have to move to change a test's answer, in the scene's
// units. It is negative if the object fails, and infinite if the test is off or cannot fail.
RECORD(GpuExplanation)
{
    vec3s center; // of its bounding sphere
    float radius;
    uint32_t object;
    uint32_t fate;
    uint32_t batch;
    uint32_t nearest_plane; // of the frustum
    float frustum_margin;
    float distance_margin;
    float occlusion_margin; // along the view's axis
    uint32_t covers_no_pixel;
    uint32_t hidden_by; // an object, or NO_OBJECT
    float error_scale;  // from a batch's error to a share of the error that is allowed
    vec2s padding;
};
