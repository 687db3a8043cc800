#define CASE AppendCase
#include "core/keep.glsl"
#include "labs/probe.glsl"

void probe_run(inout AppendCase it)
{
    keep(it.object, it.batch);
}
