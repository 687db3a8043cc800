// Only for the views that show clusters: per object, where its surviving triangles start, or 0 if
// it is drawn whole; then the cluster of each of those triangles.
#include "clusters/clusters.glsl"

uint tag_of_index(uint index)
{
    return limits.object_count + (index - limits.first_stream_index) / 3;
}
