// Where a survivor goes.
#include "core/counters.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"

// Each defines  void keep(uint object, uint batch).
#ifdef SCAN
#include "scan/keep.glsl"
#else
#include "core/keep.glsl"
#endif

#ifdef CLUSTERS
#include "clusters/add_instance.glsl"
#endif

void emit(uint object, uint batch)
{
#ifdef CLUSTERS
    if (add_clustered_instance(object, batch))
        return;
#endif
    keep(object, batch);
}
