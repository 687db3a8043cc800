#include "lib/gpu/variant.h"

#define NAME_OF(name) #name,
static const char *const OPTIONS[] = {SHADER_OPTIONS(NAME_OF)};
static const char *const FEATURES[] = {SCENE_FEATURES(NAME_OF)};
static const char *const SHOWS[] = {
    "SHOW_SHADED", "SHOW_NORMALS",   "SHOW_IDS",       "SHOW_CLUSTERS", "SHOW_RASTERISER",
    "SHOW_FROZEN", "SHOW_BOUNDS",    "SHOW_LOD",       "SHOW_BATCH",    "SHOW_OVERDRAW",
    "SHOW_HI_Z",   "SHOW_WIREFRAME", "SHOW_DEPTH_ONLY"};
_Static_assert(LENGTH(SHOWS) == SHOW_DEPTH_ONLY + 1, "a name for each Show");

#define IN_USE(count) "ARRAYS_IN_USE " #count
static const char *const ARRAYS[] = {IN_USE(0),  IN_USE(1),  IN_USE(2), IN_USE(3), IN_USE(4),
                                     IN_USE(5),  IN_USE(6),  IN_USE(7), IN_USE(8), IN_USE(9),
                                     IN_USE(10), IN_USE(11), IN_USE(12)};

const char **variant_defines(Variant variant)
{
    const char **names = NULL;
    for (size_t i = 0; i < LENGTH(OPTIONS); i++)
        if (variant.options >> i & 1)
            arrput(names, OPTIONS[i]);
    for (size_t i = 0; i < LENGTH(FEATURES); i++)
        if (variant.features >> i & 1)
            arrput(names, FEATURES[i]);
    if (variant.options & WITH_SOFTWARE)
        arrput(names, ARRAYS[variant.arrays]);
    if (show_is_inspection(variant.show))
        arrput(names, "INSPECTING");
    arrput(names, SHOWS[variant.show]);
    return names;
}
