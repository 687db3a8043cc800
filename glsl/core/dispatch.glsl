// One-dimensional work, dispatched in rows of DISPATCH_WIDTH groups.
#include "shared/core.h"

layout(local_size_x = WORK_GROUP_SIZE) in;

uint work_group_index()
{
    return gl_WorkGroupID.y * DISPATCH_WIDTH + gl_WorkGroupID.x;
}

uint invocation_index()
{
    return work_group_index() * WORK_GROUP_SIZE + gl_LocalInvocationIndex;
}

// Widens a DispatchCommand to take in one more work group. A macro, since GLSL would pass a copy.
#define DISPATCH_INCLUDE(dispatch, work_group)                                                     \
    {                                                                                              \
        atomicMax(dispatch.x, min((work_group) + 1, DISPATCH_WIDTH));                              \
        atomicMax(dispatch.y, (work_group) / DISPATCH_WIDTH + 1);                                  \
        dispatch.z = 1;                                                                            \
    }
