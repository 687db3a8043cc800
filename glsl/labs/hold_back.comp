#define CASE AppendCase
#include "occlusion/hold_back.glsl"
#include "labs/probe.glsl"

void run(inout AppendCase it)
{
    hold_back(it.object);
}
