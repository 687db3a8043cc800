// What a fragment shader knows of its surface. The linker drops the varyings that it never reads.
#define VARYING(type, name) in type name
#include "draw/varyings.glsl"
#include "shading/surface.glsl"

// A draw that holds both kinds of material culls no faces, and leaves that to this test.
bool is_culled_back()
{
#ifdef MIXED_SIDES
    return !gl_FrontFacing && !has_flag(objects[v_object], MODEL_DOUBLE_SIDED);
#else
    return false;
#endif
}

Fragment this_fragment()
{
#ifdef DOUBLE_SIDED
    vec4 normal = vec4(v_normal.xyz, gl_FrontFacing ? 1 : -1);
#else
    vec4 normal = vec4(v_normal.xyz, 1);
#endif
    return Fragment(v_object, v_material, v_position, normal, v_uv, v_color, v_tangent,
                    dFdx(v_position), dFdy(v_position), dFdx(v_uv), dFdy(v_uv));
}

#ifdef IDENTIFY
// The object, and where the triangle is in the index buffer.
uvec2 this_identity()
{
#if defined(MESH_NV) || defined(MESH_EXT)
    return uvec2(v_object, v_first_index + 3 * v_triangle);
#else
    return uvec2(v_object, v_first_index + 3 * gl_PrimitiveID);
#endif
}
#endif
