// Whether every triangle of a cluster shows its back to the eye.
//   to_center  from the eye to the centre of a sphere of `radius` around the cluster
//   axis       unit; every triangle's normal is within an angle of it
//   cutoff     the sine of that angle; above 1 if the normals are spread too widely to tell
bool cone_faces_away(vec3 to_center, float radius, vec3 axis, float cutoff)
{
    // The usual test, which is looser.
    return dot(to_center, axis) >= cutoff * length(to_center) + radius;
}
