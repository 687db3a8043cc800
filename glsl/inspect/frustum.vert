// The frozen camera: its frustum's four long edges, and near the apex the frame of its picture.
#include "inspect/line.glsl"

// Anticlockwise from the bottom left, relative to the observer's eye.
layout(location = 1) uniform vec3 near_corners[4];
layout(location = 5) uniform vec3 far_corners[4];

const float FRAME_AT = 0.07;

vec3 in_frame(int corner)
{
    return mix(near_corners[corner % 4], far_corners[corner % 4], FRAME_AT);
}

void main()
{
    int line = gl_VertexID / 6, corner = line % 4;
    vec4 color = vec4(from_hex(FRUSTUM_COLOR), 1);
    vec3 up = in_frame(3) - in_frame(0), top = (in_frame(2) + in_frame(3)) / 2;
    if (line < 4)
        emit_line(in_frame(corner), far_corners[corner], color * vec4(1, 1, 1, 0.9), vec4(color.rgb, 0.1), 1.3);
    else if (line < 8)
        emit_line(near_corners[corner], in_frame(corner), color, color, 2);
    else if (line < 12)
        emit_line(in_frame(corner), in_frame(corner + 1), color, color, 2);
    else // a roof, which says where up is
        emit_line(mix(top, in_frame(2 + corner), 0.25), top + 0.2 * up, color, color, 2);
}
