#include "render/methods/methods.h"

#include <string.h>

const Method *const METHODS[] = {
    &MULTIDRAW,
    NULL,
};

const Method *method_find(const char *name)
{
    for (const Method *const *method = METHODS; *method; method++)
        if (strcmp((*method)->name, name) == 0)
            return *method;
    return NULL;
}

bool method_can_run(const Method *method, const Renderer *r, Error *error)
{
    const char *lacking = method->lacks ? method->lacks(r) : NULL;
    return !lacking || failure(error, "%s needs %s, which %s lacks", method->name, lacking,
                               r->gl->can.renderer);
}
