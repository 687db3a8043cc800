#include "clusters/clusters.glsl"
#include "clusters/cone.glsl"
#include "core/scene.glsl"

// The cone test, in the mesh's own space: a matrix bends normals and cones, but keeps which side of
// a plane the eye is on. `center` and `radius` are the cluster's in the world, relative to the eye.
bool cluster_faces_away(GpuObject object, GpuCluster cluster, vec3 center, float radius)
{
#ifdef CASTERS // either side casts a shadow
    return false;
#endif
    if (cluster.cone_cutoff >= 1 || has_flag(object, MODEL_DOUBLE_SIDED))
        return false;
    mat3 matrix = linear_part(object) / object.scale;
    float volume = determinant(matrix);
    bool perspective = view.to_clip[3].w == 0;

    // Snapping its vertices can turn a triangle that is nearly edge-on. The thinner it is on screen,
    // the further past the edge it must be.
    float w = perspective ? dot(view.forward, center) + radius : 1;
    float thinnest = cluster.thinnest * object.scale * abs(volume);
    float clearance = 8 * view.snap * w * w / (pixels_a_unit() * thinnest);

    vec3 to_center = inverse(matrix) * (perspective ? center : view.forward);
    return volume != 0 && thinnest > 0 &&
           cone_faces_away(to_center, (perspective ? radius : 0) + clearance,
                           cluster.cone_axis * sign(volume), cluster.cone_cutoff);
}
