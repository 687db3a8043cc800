// Step 1, a thread for each object: if the camera may see it, add it to its batch's list.
layout(local_size_x = 64) in;
layout(location = 0) uniform uint object_count;

void main()
{
    uint id = gl_GlobalInvocationID.x;
    if (id >= object_count) // the last work group has threads to spare
        return;

    // Each plane's normal has length 1 and points inwards, so this is a signed distance.
    vec4 sphere = objects[id].sphere;
    for (int i = 0; i < 6; i++)
        if (dot(planes[i].xyz, sphere.xyz) + planes[i].w < -sphere.w)
            return;

    // atomicAdd returns the count as it was before, which no other thread gets. So the survivors
    // fill the front of their batch's range with no gaps, in an order that changes every frame.
    uint batch = objects[id].batch;
    uint slot = atomicAdd(counts[batch], 1);
    visible[batches[batch].first_visible + slot] = id;
}
