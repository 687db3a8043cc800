// Step 2, a thread for each batch: write its command, even if none of its objects survived.
@group(0) @binding(0) var<storage> batches: array<Batch>;
@group(0) @binding(1) var<storage> counts: array<u32>;
@group(0) @binding(2) var<storage, read_write> commands: array<Command>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.x;
    if id >= arrayLength(&batches) {
        return;
    }

    // No compaction: the CPU binds each command's material, so it must know which command is where.
    // The base instance must be 0, or the command draws nothing.
    let batch = batches[id];
    commands[id] = Command(batch.index_count, counts[id], batch.first_index, batch.base_vertex, 0u);
}
