#include "draw/solid.glsl"
#include "draw/this_fragment.glsl"
#include "shading/show.glsl"

layout(location = 0) out vec4 color;

void main()
{
    if (is_culled_back())
        discard;
    Fragment fragment = this_fragment();
    color = show(fragment, 1);
    if (!is_solid(fragment, ivec2(gl_FragCoord.xy)))
        discard;
#ifdef DECOY_VARYING
    color *= float(v_decoy != uvec4(~0u)); // always 1; a use that keeps it alive
#endif
}
