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

// Widens a DispatchCommand to take in a run of work groups, or one. Only the first row and the
// start of each later one cost an atomic. Macros, since GLSL would pass a copy.
#define DISPATCH_INCLUDE_RUN(dispatch, first, last)                                                \
    {                                                                                              \
        if ((first) < DISPATCH_WIDTH)                                                              \
            atomicMax(dispatch.x, min((last) + 1, DISPATCH_WIDTH));                                \
        if ((last) / DISPATCH_WIDTH * DISPATCH_WIDTH >= (first)) {                                 \
            atomicMax(dispatch.y, (last) / DISPATCH_WIDTH + 1);                                    \
            dispatch.z = 1;                                                                        \
        }                                                                                          \
    }
#define DISPATCH_INCLUDE(dispatch, work_group) DISPATCH_INCLUDE_RUN(dispatch, work_group, work_group)
