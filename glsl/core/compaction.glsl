// Where a survivor goes.
#include "core/lists.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"

// Each defines  void keep(uint object, uint batch).
#ifdef SCAN
#include "scan/keep.glsl"
#else
#include "core/keep.glsl"
#endif

#ifdef CLUSTERS
#include "clusters/claim.glsl"
#endif

void hand_on(uint object, uint batch)
{
#ifdef CLUSTERS
    if (claim(object, batch))
        return;
#endif
    keep(object, batch);
}
