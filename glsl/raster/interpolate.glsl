// What the hardware would hand to the fragment shader, worked out from the triangle alone.
#include "draw/chosen_batch.glsl"
#include "draw/mesh_data.glsl"
#include "shading/surface.glsl"

// The corners' x, y, z and w, a column each, with the pixel's centre moved to the origin.
mat4x3 centred_on(mat3x4 clip, ivec2 pixel)
{
    mat4x3 rows = transpose(clip);
    vec2 ndc = (vec2(pixel) + 0.5) / view.size * 2 - 1;
    return mat4x3(rows[0] - ndc.x * rows[3], rows[1] - ndc.y * rows[3], rows[2], rows[3]);
}

// The three corners' weights at a pixel's centre, and their change to the right and upwards. With
// the pixel moved to the origin of clip space, a corner's weight is the area that the other two
// span: right under perspective, and for corners behind the eye (Olano and Greer, 1997).
mat3 weights_at(mat3x4 clip, ivec2 pixel)
{
    mat4x3 rows = centred_on(clip, pixel);
    vec3 x = rows[0], y = rows[1];
    vec3 areas = cross(x, y);
    float total = areas.x + areas.y + areas.z;
    if (total == 0)
        return mat3(vec3(1.0 / 3), vec3(0), vec3(0));

    vec3 weights = areas / total;
    vec3 right = cross(y, rows[3]) * (2 / view.size.x), up = cross(rows[3], x) * (2 / view.size.y);
    return mat3(weights, (right - weights * dot(right, vec3(1))) / total,
                (up - weights * dot(up, vec3(1))) / total);
}

// A triangle's corners, a column each.
struct Corners {
    uint object, material;
    mat3 positions, normals;
    mat3x4 clip, uvs, colors, tangents;
};

Corners fetch_corners(uint index, uint first_index)
{
    GpuObject object = objects[index];
    uvec3 triangle = triangle_at(first_index, batches[models[object.model].first_batch].base_vertex);
    Corners corners;
    corners.object = index;
    corners.material = object.material;
    for (int i = 0; i < 3; i++) {
        Corner corner = fetch_corner(object, triangle[i]);
        corners.positions[i] = corner.position;
        corners.clip[i] = project(corner.position);
        corners.normals[i] = corner.normal;
        corners.uvs[i] = corner.uv;
        corners.colors[i] = corner.color;
        corners.tangents[i] = corner.tangent;
    }
    return corners;
}

// 1 for a front face, -1 for a back face.
float side_at(Corners c, ivec2 pixel)
{
#ifdef DOUBLE_SIDED
    mat4x3 rows = centred_on(c.clip, pixel);
    if (has_flag(objects[c.object], MODEL_DOUBLE_SIDED) && dot(cross(rows[0], rows[1]), rows[3]) < 0)
        return -1;
#endif
    return 1;
}

Fragment fragment_at(Corners c, ivec2 pixel)
{
    mat3 w = weights_at(c.clip, pixel);
    return Fragment(c.object, c.material, c.positions * w[0], vec4(c.normals * w[0], side_at(c, pixel)), c.uvs * w[0],
                    c.colors * w[0], c.tangents * w[0], c.positions * w[1], c.positions * w[2],
                    c.uvs * w[1], c.uvs * w[2]);
}

// From what draw/this_fragment.glsl recorded.
Corners identified_corners(uvec2 identity)
{
    uint first_index = identity.y;
    if (first_index >= INDEX_IS_IN_BATCH) {
        GpuBatch batch = batches[chosen_batch(objects[identity.x])];
        first_index = batch.first_index + min(first_index - INDEX_IS_IN_BATCH, batch.index_count - 3);
    }
    return fetch_corners(identity.x, first_index);
}

Fragment identified_fragment(uvec2 identity, ivec2 pixel)
{
    return fragment_at(identified_corners(identity), pixel);
}
