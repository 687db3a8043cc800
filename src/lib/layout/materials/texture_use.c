#include "lib/layout/materials/texture_use.h"

#include "base/memory.h"

enum {
    CUTOFF_STEPS = 16, // cutoffs within one step share a texture
    LEAST_BLENDED = 8, // compression leaves fainter alpha than this where the image had none
};

TextureUse texture_use_of(const Material *material, MapKind kind)
{
    TextureUse use = {.srgb = map_is_color(kind)};
    if (kind == MAP_BASE_COLOR && material->alpha_mode == ALPHA_BLEND) {
        use.alpha = ALPHA_BLEND;
        use.least_seen = LEAST_BLENDED;
    }
    if (kind == MAP_BASE_COLOR && material->alpha_mode == ALPHA_MASK &&
        material->alpha_cutoff > 0) {
        const float cutoff =
            material->alpha_cutoff / MAX(material->base_color[3], material->alpha_cutoff);
        use.alpha = ALPHA_MASK;
        use.least_seen = (uint8_t)MAX(ceilf(floorf(cutoff * CUTOFF_STEPS) / CUTOFF_STEPS * 255), 1);
        use.nearest = material->maps[kind].sampler.nearest;
    }
    return use;
}

bool texture_uses_match(TextureUse a, TextureUse b)
{
    return a.srgb == b.srgb && a.alpha == b.alpha && a.least_seen == b.least_seen &&
           a.nearest == b.nearest;
}
