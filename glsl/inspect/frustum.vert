// The frozen camera: its frustum's four long edges, and near the apex the frame of its picture.
#include "inspect/frozen.glsl"
#include "inspect/line.glsl"

const float FRAME_AT = 0.045;

vec3 in_frame(int corner)
{
    return mix(frozen.near_corners[corner % 4].xyz, frozen.far_corners[corner % 4].xyz, FRAME_AT);
}

// Instance 0 is a dark outline, which keeps the lines clear of a bright scene.
void emit(vec3 from, vec3 to, vec2 opacities, float width)
{
    bool outline = gl_InstanceID == 0;
    vec3 color = outline ? vec3(0.03, 0.04, 0.08) : from_hex(FRUSTUM_COLOR);
    opacities *= (outline ? 0.7 : 1) * frozen.opacity;
    emit_line(from, to, vec4(color, opacities.x), vec4(color, opacities.y), outline ? 2.4 * width : width);
}

void main()
{
    int line = gl_VertexID / 6, corner = line % 4;
    if (line < 4)
        emit(in_frame(corner), frozen.far_corners[corner].xyz, vec2(1, 0.1), 1.3);
    else if (line < 8)
        emit(frozen.near_corners[corner].xyz, in_frame(corner), vec2(1), 2);
    else
        emit(in_frame(corner), in_frame(corner + 1), vec2(1), 2);
}
