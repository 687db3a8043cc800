// Put before every shader: the records of webgpu.c. Each shader declares its own buffers, since a
// vertex shader may not see one that can be written.
struct Object { model: mat4x4f, sphere: vec4f, batch: u32, sunlight: f32 }
struct Batch {
    index_count: u32, first_index: u32, base_vertex: i32, material: u32, first_visible: u32
}
struct Material { gloss: f32, glow: f32 }
struct Command {
    index_count: u32, instance_count: u32, first_index: u32, base_vertex: i32, base_instance: u32
}
struct Frame { view_projection: mat4x4f, planes: array<vec4f, 6>, eye: vec4f, sun: vec4f }
