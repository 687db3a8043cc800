// Put before every shader: the records of one_call.c, and the buffers that hold them.
#extension GL_ARB_shader_draw_parameters : require
#ifdef BINDLESS
#extension GL_ARB_bindless_texture : require
#endif

struct Object { mat4 model; vec4 sphere; uint batch; float sunlight; };
struct Batch { uint index_count, first_index; int base_vertex; uint material, first_visible; };
struct Material { uvec2 handle; float gloss, glow; };
struct Command {
    uint index_count, instance_count, first_index; int base_vertex; uint base_instance, material;
};

layout(std140, binding = 0) uniform Frame { mat4 view_projection; vec4 planes[6], eye, sun; };
layout(std430, binding = 0) readonly buffer Objects { Object objects[]; };
layout(std430, binding = 1) readonly buffer Batches { Batch batches[]; };
layout(std430, binding = 2) readonly buffer Materials { Material materials[]; };
layout(std430, binding = 3) buffer Counts { uint counts[]; };
layout(std430, binding = 4) buffer Visible { uint visible[]; };
layout(std430, binding = 5) buffer Commands { Command commands[]; };
