#include "scan/marks.glsl"

// Takes the place of core/keep.glsl. No atomic's result is used, so their order cannot matter.
void keep(uint object, uint batch)
{
    mark(object, batch);
}
