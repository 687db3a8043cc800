// What the prefix sum and the radix sort share between C and GLSL.
#pragma once

#define SCAN_TILE 256   // a work group takes this many items at a time
#define SCAN_BLOCKS 128 // the most work groups; each takes a run of tiles
#define RADIX_BITS 8    // so that each invocation of a work group looks after one digit
