#include "shading/surface.glsl"

#define VARYING(type, name) in type name
#include "draw/varyings.glsl"
flat in uint v_first_index;

layout(location = 0) out uvec2 object_and_index;

void main()
{
    object_and_index = uvec2(v_object, v_first_index + 3 * gl_PrimitiveID);
    if (is_cut_out(Fragment(v_object, v_material, vec3(0), vec4(0), v_uv, v_color, vec4(0), vec3(0),
                            vec3(0), dFdx(v_uv), dFdy(v_uv))))
        discard;
}
