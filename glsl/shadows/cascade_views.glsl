// Several cascades are culled and drawn at once. In the lists, an object's top bits then say which
// one it is for, and `view` is whichever the invocation took last.
#include "shared/shadows.h"

layout(std140) uniform ViewBlock { GpuCascadeViews cascade_views; };

GpuView view;
uint cascade; // counted from cascade_views.first

void take_cascade(uint index)
{
    cascade = index;
    view = cascade_views.views[index];
}

uint listed_for_cascade(uint object)
{
    return object | cascade << CASCADE_SHIFT;
}

uint object_of(uint listed)
{
    return listed & (1u << CASCADE_SHIFT) - 1;
}

// Also takes the cascade that it is listed for.
uint take_object(uint listed)
{
    take_cascade(listed >> CASCADE_SHIFT);
    return object_of(listed);
}
