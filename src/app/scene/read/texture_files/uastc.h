#pragma once

#include "lib/scene/blocks/blocks.h"

enum { UASTC_BLOCK_BYTES = 16 };

// A block that is not valid decodes to magenta, as the format demands.
BlockDecoder decode_uastc;
