// --show clusters and --show rasteriser.
#include "clusters/cluster_at.glsl"
#include "clusters/tags.glsl"
#include "draw/chosen_batch.glsl"

layout(std430) readonly buffer Tags { uint tags[]; };

// Where a pixel's triangle came from.
struct Origin {
    uint cluster; // NO_CLUSTER for an object that is drawn whole
    bool by_compute;
};

#ifdef STAGE_frag
Origin origin_of(Fragment fragment)
{
#if defined(MESH_NV) || defined(MESH_EXT)
    uint triangle = v_triangle;
#else
    uint triangle = gl_PrimitiveID;
#endif
    uint first = tags[fragment.object];
    return Origin(first == 0 ? NO_CLUSTER : tags[tag_of_index(first) + triangle], false);
}
#else
Origin origin_of(Fragment fragment);
#endif

uint level_of(Fragment fragment, Origin origin)
{
    if (origin.cluster != NO_CLUSTER)
        return cluster_at(origin.cluster & ~CLUSTER_STANDS_IN).level % CLUSTER_DEFORMS;
    GpuObject object = objects[fragment.object];
    return chosen_batch(object) - models[object.model].first_batch;
}

// Clusters in colours of their own, red where a page is missing, and whole objects grey. Or warm for
// compute and cool for the hardware, in a shade that steps with the level of detail.
vec4 origin_color(Fragment fragment)
{
    Origin origin = origin_of(fragment);
#ifdef SHOW_CLUSTERS
    uint hash = (origin.cluster + 1) * 0x9e3779b9u;
    vec3 color = origin.cluster == NO_CLUSTER ? vec3(0.6) : 0.25 + 0.75 * unpackUnorm4x8(hash ^ hash >> 13).rgb;
    if (origin.cluster != NO_CLUSTER && (origin.cluster & CLUSTER_STANDS_IN) != 0)
        color = vec3(0.4 + 0.6 * color.r, 0, 0);
#else
    float step = float(level_of(fragment, origin) % 4) / 3;
    vec3 color = origin.by_compute ? mix(vec3(1, 0.25, 0.15), vec3(1, 0.9, 0.3), step)
                                   : mix(vec3(0.2, 0.35, 1), vec3(0.3, 0.95, 0.85), step);
#endif
    return vec4(color * (0.45 + 0.55 * abs(dot(geometric_normal(fragment), view.forward))), 1);
}
