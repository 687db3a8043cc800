// Holds the picture with levels of detail against the one at full detail, block by block.
#pragma once

#include "app/loaded_scene.h"

enum { BLOCK_SIDE = 12 };

// A block's change is the most that its mean differs in any channel, out of 255.
typedef struct {
    uint64_t blocks;
    uint64_t changed; // by more than the lower of the two limits
    float worst;
    uint32_t worst_x, worst_y; // the block's first pixel, from the top left
    uint32_t worst_camera;
} BlockTally;

// The limits are for `--lod-error 1`, and grow with a larger one.
float block_limit(const Settings *settings);       // for every block
float usual_block_limit(const Settings *settings); // for all but one block in a thousand

// Draws the viewpoint twice, shaded and without shadows. Fails if a block is over block_limit.
bool check_blocks(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                  uint32_t camera, BlockTally *tally, Error *error);

// After the last camera.
bool check_block_share(const Settings *settings, const BlockTally *tally, Error *error);
