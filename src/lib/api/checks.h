// What the public functions share. Each check leaves through world_fail.
#pragma once

#include "lib/world/editor.h"

_Static_assert(sizeof(OdTransform) == sizeof(Transform), "one can be read as the other");

// `what` names the argument in the message.
Handle *checked_handle(OdWorld *world, const Handles *handles, uint64_t id, const char *what);
void check_finite(OdWorld *world, const void *floats, size_t bytes, const char *what);
Transform checked_transform(OdWorld *world, const OdTransform *transform, const char *what);

#define REQUIRE(world, condition, code, ...)                                                       \
    ((condition) ? (void)0 : world_fail(world, OD_ERROR_##code, __VA_ARGS__))
#define REQUIRE_POINTER(world, pointer)                                                            \
    REQUIRE(world, pointer, INVALID_ARGUMENT, #pointer " is NULL")

// NULL while the world is loading. A build that ran out of memory has ended that too.
static inline Editor *editor_for_additions(OdWorld *world)
{
    return world->is_built || world->posed ? world_edit(world) : NULL;
}
