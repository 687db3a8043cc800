#define CASE BoxCase
#include "occlusion/is_hidden.glsl"
#include "labs/probe.glsl"

void probe_run(inout BoxCase it)
{
    ivec2 first = ivec2(it.first[0], it.first[1]), last = ivec2(it.last[0], it.last[1]);
    it.hidden = uint(is_hidden(ScreenBox(first, last, it.nearest)));
}
