#define IN_FRAGMENT_SHADER
#include "shading/show.glsl"

in vec3 v_position;
in vec4 v_normal;
in vec4 v_uv;
in vec4 v_color;
flat in uint v_object;
flat in uint v_material;

layout(location = 0) out vec4 color;

void main()
{
    Fragment fragment = Fragment(v_object, v_material, v_position, v_normal, v_uv, v_color,
                                 dFdx(v_position), dFdy(v_position), dFdx(v_uv), dFdy(v_uv));
    color = show(fragment);
    if (is_cut_out(fragment))
        discard;
}
