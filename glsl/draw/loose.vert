// The triangles of clusters/loose.glsl, which are in clip space already.
#include "shared/loose.h"

layout(std430) readonly buffer LooseCorners { vec4 corners[]; };
layout(std430) readonly buffer LooseIdentities { GpuLooseList loose; uvec2 identities[]; };

flat out uvec2 v_identity;

void main()
{
    gl_Position = corners[gl_VertexID];
    v_identity = identities[gl_VertexID / 3];
}
