// Stands before every shader, after the version and the program's defines.
#if __VERSION__ < 460
#extension GL_ARB_shader_draw_parameters : enable
#define gl_BaseInstance gl_BaseInstanceARB
#define gl_BaseVertex gl_BaseVertexARB
#define gl_DrawID gl_DrawIDARB
#endif

#ifdef BINDLESS
#extension GL_ARB_bindless_texture : require
#endif

// The headers in shared/ are C. With these names they are GLSL too.
#define RECORD(name) struct name
#define uint32_t uint
#define int32_t int
#define vec2s vec2
#define vec3s vec3
#define vec4s vec4
#define mat4s mat4

#include "shared/bindings.h"
