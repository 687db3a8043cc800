#define CASE AppendCase
#include "core/keep.glsl"
#include "labs/probe.glsl"

void run(inout AppendCase it)
{
    keep(it.object, it.batch);
}
