// Step 2, a thread for each batch: if any of its objects survived, append a command to draw them.
layout(local_size_x = 64) in;
layout(location = 0) uniform uint batch_count;
layout(binding = 0) uniform atomic_uint draw_count;

void main()
{
    uint id = gl_GlobalInvocationID.x;
    if (id >= batch_count || counts[id] == 0)
        return;

    // The same compaction as in step 1. The counter's last value is the draw call's count.
    uint slot = atomicCounterIncrement(draw_count);
    Batch batch = batches[id];
    commands[slot] = Command(batch.index_count, counts[id], batch.first_index, batch.base_vertex,
                             batch.first_visible, batch.material);
}
