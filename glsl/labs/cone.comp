#define CASE ConeCase
#include "clusters/cone.glsl"
#include "labs/probe.glsl"

void probe_run(inout ConeCase it)
{
    it.faces_away = uint(cone_faces_away(it.to_center, it.radius, it.axis, it.cutoff));
}
