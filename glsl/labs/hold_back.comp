#define CASE AppendCase
#include "occlusion/hold_back.glsl"
#include "labs/probe.glsl"

void probe_run(inout AppendCase it)
{
    hold_back(it.object);
}
