// Step 1, a thread for each object: if the camera may see it, add it to its batch's list.
// This is the same as in GL.
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var<storage> batches: array<Batch>;
@group(0) @binding(3) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> visible: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.x;
    if id >= arrayLength(&objects) {
        return;
    }

    let sphere = objects[id].sphere;
    for (var i = 0; i < 6; i++) {
        if dot(frame.planes[i].xyz, sphere.xyz) + frame.planes[i].w < -sphere.w {
            return;
        }
    }

    let batch = objects[id].batch;
    let slot = atomicAdd(&counts[batch], 1u);
    visible[batches[batch].first_visible + slot] = id;
}
