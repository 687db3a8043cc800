#include "app/methods/methods.h"

const Method *const METHODS[] = {
    &PER_OBJECT, &INSTANCED,   &CPU_CULL,       &READBACK, &PER_BATCH, //
    &MULTIDRAW,  &MESH_SHADER, &COMPUTE_RASTER, NULL,
};

bool method_can_run(const Method *method, const Renderer *r, Error *error)
{
    const char *lacking = method->lacks ? method->lacks(r) : NULL;
    return !lacking || failure(error, "%s needs %s, which %s lacks", method->name, lacking,
                               r->gl->can.renderer);
}

Settings settings_in_use(const Settings *settings)
{
    Settings used = *settings;
    used.cull &= used.method->cull;
    if (!used.method->can_scan)
        used.compaction = COMPACTION_ATOMIC;
    if (used.compaction == COMPACTION_SCAN) // the cluster stage appends with atomics
        used.cull &= ~(uint32_t)CULL_CLUSTER;
    return used;
}
