#include "app/verify/blocks.h"

float block_limit(const Settings *settings)
{
    return 24 * fmaxf(settings->lod_error, 1);
}

float usual_block_limit(const Settings *settings)
{
    return 16 * fmaxf(settings->lod_error, 1);
}

static float change_of_block(const Image *a, const Image *b, uint32_t left, uint32_t top)
{
    int sums[3] = {0};
    for (size_t y = top; y < top + BLOCK_SIDE; y++)
        for (size_t x = left; x < left + BLOCK_SIDE; x++)
            for (size_t channel = 0; channel < 3; channel++) {
                const size_t byte = 4 * (y * a->width + x) + channel;
                sums[channel] += a->pixels[byte] - b->pixels[byte];
            }
    return (float)MAX(MAX(abs(sums[0]), abs(sums[1])), abs(sums[2])) / (BLOCK_SIDE * BLOCK_SIDE);
}

static void tally_blocks(const Image *a, const Image *b, float usual_limit, uint32_t camera,
                         BlockTally *tally)
{
    for (uint32_t y = 0; y + BLOCK_SIDE <= a->height; y += BLOCK_SIDE) {
        for (uint32_t x = 0; x + BLOCK_SIDE <= a->width; x += BLOCK_SIDE) {
            const float change = change_of_block(a, b, x, y);
            tally->blocks++;
            tally->changed += change > usual_limit;
            if (change > tally->worst)
                *tally = (BlockTally){tally->blocks, tally->changed, change, x, y, camera};
        }
    }
}

bool check_blocks(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                  uint32_t camera, BlockTally *tally, Error *error)
{
    if (settings->lod_error == 0)
        return true;
    Settings shaded = *settings;
    shaded.show = SHOW_SHADED;
    shaded.shadows = false;
    Image pictures[2] = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        shaded.lod_error = i == 0 ? settings->lod_error : 0;
        ok = loaded_scene_draw(loaded, &shaded, viewpoint, error);
        if (ok)
            pictures[i] = renderer_read_color(loaded->renderer);
    }
    if (ok)
        tally_blocks(&pictures[0], &pictures[1], usual_block_limit(settings), camera, tally);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
    return ok && (tally->worst <= block_limit(settings) ||
                  failure(error,
                          "levels of detail change the block at pixel %u,%u by %.1f of 255; the "
                          "limit is %g",
                          tally->worst_x, tally->worst_y, (double)tally->worst,
                          (double)block_limit(settings)));
}

bool check_block_share(const Settings *settings, const BlockTally *tally, Error *error)
{
    return tally->changed <= tally->blocks / 1000 ||
           failure(error,
                   "levels of detail change %.2f%% of the blocks by over %g of 255; the limit is "
                   "0.1%%. The worst is at pixel %u,%u of camera %u",
                   100 * (double)tally->changed / (double)tally->blocks,
                   (double)usual_block_limit(settings), tally->worst_x, tally->worst_y,
                   tally->worst_camera);
}
