#include "lib/render/occlusion/pyramid.h"

#include "lib/layout/dispatch.h"
#include "lib/render/compute.h"

// is_hidden() reads the level at which a box spans at most this many texels, and one more.
enum { TEST_WINDOW = 8 };

enum { MOST_LEVELS = 15 }; // of 16,384 texels, the longest texture that every driver has

static void destroy(Renderer *r, void *part)
{
    Pyramid *pyramid = part;
    glDeleteTextures(1, &pyramid->texture);
    r->texture_bytes -= pyramid->bytes;
}

static const PartKind PYRAMID = {.size = sizeof(Pyramid), .destroy = destroy};

// GL halves sizes rounding down, which would drop the last row of an odd level. A power of two has
// room for every level rounded up.
static uint32_t padded(uint32_t size)
{
    uint32_t power = 1;
    while (power < size)
        power *= 2;
    return power;
}

static void remember_view(Renderer *r, const View *view)
{
    const GpuPyramidView record = {.to_clip = view->gpu.to_clip, .eye = view->gpu.eye};
    uniforms_write(&r->buffers, UNIFORMS_PYRAMID, &record, sizeof record);
}

static void resize(Renderer *r, Pyramid *pyramid, uint32_t width, uint32_t height)
{
    destroy(r, pyramid);
    *pyramid = (Pyramid){.width = width, .height = height, .levels = 1};
    do
        pyramid->levels += PYRAMID_LEVELS_A_PASS;
    while (MAX(width, height) > (uint32_t)TEST_WINDOW << (pyramid->levels - 1));
    pyramid->levels = MIN(pyramid->levels, MOST_LEVELS); // a store to a missing level does nothing

    const uint32_t longest = MAX(padded(MAX(width, height)), 1u << (pyramid->levels - 1));
    const uint32_t texture_width = width >= height ? longest : padded(width);
    const uint32_t texture_height = width >= height ? padded(height) : longest;
    pyramid->bytes = (int64_t)texture_width * texture_height * 4 * 4 / 3;
    r->texture_bytes += pyramid->bytes;

    glCreateTextures(GL_TEXTURE_2D, 1, &pyramid->texture);
    glObjectLabel(GL_TEXTURE, pyramid->texture, -1, "Hi-Z pyramid");
    glTextureStorage2D(pyramid->texture, (GLsizei)pyramid->levels, GL_R32F, (GLsizei)texture_width,
                       (GLsizei)texture_height);
    glTextureParameteri(pyramid->texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    for (uint32_t level = 0; level < pyramid->levels; level++)
        glClearTexImage(pyramid->texture, (GLint)level, GL_RED, GL_FLOAT, NULL);
}

const Pyramid *use_pyramid(Renderer *r, const View *view)
{
    Pyramid *pyramid = renderer_part(r, &PYRAMID);
    if (pyramid->width != r->target.width || pyramid->height != r->target.height) {
        resize(r, pyramid, r->target.width, r->target.height);
        remember_view(r, view);
    }
    glBindTextureUnit(TEXTURE_PYRAMID, pyramid->texture);
    return pyramid;
}

void build_pyramid(Renderer *r, const View *view)
{
    const Pyramid *pyramid = use_pyramid(r, view);
    pass_begin(&r->reports, PASS_PYRAMID);
    remember_view(r, view);
    use_compute(r, "occlusion/build_pyramid.comp", NULL);

    for (uint32_t source = 0; source + 1 < pyramid->levels; source += PYRAMID_LEVELS_A_PASS) {
        const uint32_t width = divide_rounding_up(pyramid->width, 1u << source);
        const uint32_t height = divide_rounding_up(pyramid->height, 1u << source);
        if (source == 0)
            use_depth(r->target.latest_depth);
        else
            glBindTextureUnit(TEXTURE_DEPTH, pyramid->texture);
        for (uint32_t i = 0; i <= PYRAMID_LEVELS_A_PASS; i++)
            glBindImageTexture(IMAGE_PYRAMID + i,
                               source + i < pyramid->levels ? pyramid->texture : 0,
                               (GLint)(source + i), GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
        glUniform1i(0, (GLint)source);
        glUniform2i(1, (GLint)width, (GLint)height);
        glDispatchCompute(divide_rounding_up(width, 2 * PYRAMID_TILE),
                          divide_rounding_up(height, 2 * PYRAMID_TILE), 1);
        // The next dispatch and the tests fetch these texels; the next build overwrites them. The
        // last bit lets the second phase zero its counters without a barrier of its own.
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                        GL_BUFFER_UPDATE_BARRIER_BIT);
    }
    glBindTextureUnit(TEXTURE_DEPTH, 0);
    pass_end(&r->reports);
}
