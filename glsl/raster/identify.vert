// The hardware's share of compute-raster: it only records which triangle each pixel shows.
#include "draw/read_commands.glsl"
#include "draw/visible.glsl"
#include "raster/snap.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_UV) in vec4 uv;
layout(location = ATTRIBUTE_COLOR) in vec4 color;

#define VARYING(type, name) out type name
#include "draw/varyings.glsl"
flat out uint v_first_index;

void main()
{
    v_object = visible[gl_BaseInstance + gl_InstanceID];
    v_material = objects[visible[gl_BaseInstance]].material;
    v_first_index = commands[gl_DrawID].first_index;
    v_position = vec3(0);
    v_normal = v_tangent = vec4(0);
    v_uv = uv;
    v_color = decode_color(color);

    Corner corner = place_corner(objects[v_object], gl_VertexID, Corner(position, vec4(0), uv, color, vec4(0)));
    vec4 clip = project(corner.position);
    // Snapped here, so that the hardware's own rounding cannot part it from a compute triangle.
    if (all(lessThan(abs(clip.xy), vec2(clip.w))))
        clip.xy = (vec2(snapped(clip)) / SUBPIXELS / view.size * 2 - 1) * clip.w;
    gl_Position = clip;
}
