// What a fragment shader knows of its surface. The linker drops the varyings that it never reads.
#define VARYING(type, name) in type name
#include "draw/varyings.glsl"
#include "shading/surface.glsl"

Fragment this_fragment()
{
    return Fragment(v_object, v_material, v_position, v_normal, v_uv, v_color, v_tangent,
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
