// Stands before every shader, after the version and the program's defines.
#if __VERSION__ < 460
#extension GL_ARB_shader_draw_parameters : enable
#define gl_BaseInstance gl_BaseInstanceARB
#define gl_BaseVertex gl_BaseVertexARB
#define gl_DrawID gl_DrawIDARB
#endif

#ifdef BINDLESS
#extension GL_ARB_bindless_texture : require
#if defined(STAGE_comp) && defined(GL_NV_gpu_shader5) && !defined(SOFTWARE)
#extension GL_NV_gpu_shader5 : require
#define DIVERGENT_HANDLES // that extension lets a handle differ within a work group
#endif
#endif

// A driver may have subgroups in compute alone.
#if defined(STAGE_comp) && defined(GL_NV_shader_subgroup_partitioned)
#if defined(GL_KHR_shader_subgroup_ballot) && defined(GL_KHR_shader_subgroup_shuffle)
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_NV_shader_subgroup_partitioned : require
#define SUBGROUP_PARTITIONS
#endif
#endif

#ifdef ATOMICS_64
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_NV_shader_atomic_int64 : require
#endif

#if defined(STAGE_task) || defined(STAGE_mesh)
#ifdef MESH_NV
#extension GL_NV_mesh_shader : require
#else
#extension GL_EXT_mesh_shader : require
#endif
#endif

// The headers in shared/ are C. With these names they are GLSL too.
#define RECORD(name) struct name
#define uint32_t uint
#define int32_t int
#define vec2s vec2
#define vec3s vec3
#define vec4s vec4
#define uvec4s uvec4
#define mat4s mat4

#include "shared/units.h"
