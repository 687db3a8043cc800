// What a vertex hands to the fragment shader. The stage that includes this defines VARYING.
// No block and no locations, so that the linker drops those that a view does not use.
VARYING(vec3, v_position);
VARYING(vec4, v_normal); // Mesa 26 crashes as it packs two vec3 outputs of a mesh shader
VARYING(vec4, v_uv);
VARYING(vec4, v_color);
VARYING(vec4, v_tangent);
flat VARYING(uint, v_object);
flat VARYING(uint, v_material);

#ifdef IDENTIFY
flat VARYING(uint, v_first_index); // of the command
#endif

#if defined(MESH_NV) || defined(MESH_EXT)
flat VARYING(uint, v_triangle); // what gl_PrimitiveID is to the vertex pipeline
#endif

// Mesa 26's llvmpipe overwrites the last slot of a mesh shader's outputs. This is there to be it.
#if defined(MESH_EXT) && defined(SOFTWARE)
#define DECOY_VARYING
layout(location = 15) flat VARYING(uvec4, v_decoy);
#endif
