#define VARYING(type, name) in type name
#include "draw/varyings.glsl"
#include "shading/show.glsl"

layout(location = 0) out vec4 color;

void main()
{
    Fragment fragment = Fragment(v_object, v_material, v_position, v_normal, v_uv, v_color, v_tangent,
                                 dFdx(v_position), dFdy(v_position), dFdx(v_uv), dFdy(v_uv));
    color = show(fragment);
    if (is_cut_out(fragment))
        discard;
#ifdef DECOY_VARYING
    color *= float(v_decoy != uvec4(~0u)); // always 1; a use that keeps it alive
#endif
}
