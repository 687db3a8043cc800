#include "lib/api/checks.h"

#include <string.h>

Handle *checked_handle(OdWorld *world, const Handles *handles, uint64_t id, const char *what)
{
    Handle *handle = handle_find(handles, id);
    REQUIRE(world, handle, STALE_HANDLE, "the %s's handle is %s", what,
            id == 0 ? "zero" : "stale: it was removed, or is another world's");
    return handle;
}

void check_finite(OdWorld *world, const void *floats, size_t bytes, const char *what)
{
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        REQUIRE(world, isfinite(((const float *)floats)[i]), NOT_FINITE,
                "%s: number %zu is not finite", what, i);
}

Transform checked_transform(OdWorld *world, const OdTransform *transform, const char *what)
{
    check_finite(world, transform, sizeof *transform, what);
    Transform copy;
    memcpy(&copy, transform, sizeof copy);
    return copy;
}
