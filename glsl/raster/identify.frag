// Takes the place of draw/scene.frag: it only records which triangle each pixel shows.
#include "draw/solid.glsl"
#include "draw/this_fragment.glsl"

layout(location = 0) out uvec2 identity;

void main()
{
    identity = this_identity();
    if (!is_solid(this_fragment(), ivec2(gl_FragCoord.xy)) || is_culled_back())
        discard;
#ifdef DECOY_VARYING
    identity *= uint(v_decoy != uvec4(~0u)); // always 1; a use that keeps it alive
#endif
}
