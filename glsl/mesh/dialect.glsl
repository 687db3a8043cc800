// The few things that GL_NV_mesh_shader and GL_EXT_mesh_shader spell differently.
#ifdef MESH_NV
#define TASK_OUTPUT taskNV out Task
#define TASK_INPUT taskNV in Task
#define PAYLOAD(direction) direction { Packs packs; }
#define launch_mesh_groups(count) gl_TaskCountNV = count
#define set_output_counts(vertices, triangles) gl_PrimitiveCountNV = triangles
#define set_triangle(i, corners) for (int c = 0; c < 3; c++) gl_PrimitiveIndicesNV[3 * i + c] = corners[c]
#define mesh_vertices gl_MeshVerticesNV
#else
#define PAYLOAD(direction) taskPayloadSharedEXT Packs packs
#define launch_mesh_groups(count) EmitMeshTasksEXT(count, 1, 1)
#define set_output_counts SetMeshOutputsEXT
#define set_triangle(i, corners) gl_PrimitiveTriangleIndicesEXT[i] = corners
#define mesh_vertices gl_MeshVerticesEXT
#endif
