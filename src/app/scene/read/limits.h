// What a file may ask for. Each is checked before the memory is allocated; docs/files.md lists
// them.
#pragma once

#include <stdint.h>

#define LIMIT_FILE_BYTES (UINT64_C(8) << 30) // a file and its buffers together
#define LIMIT_JSON_BYTES (UINT64_C(1) << 29)
#define LIMIT_PIXELS (UINT64_C(1) << 32) // of all images together

enum {
    LIMIT_JSON_VALUES = 1 << 25,
    LIMIT_NODE_DEPTH = 1 << 20,
    LIMIT_VERTICES = 1 << 27, // of all meshes together, each counted once
    LIMIT_TRIANGLES = 1 << 28,
    LIMIT_FACE_CORNERS = 1 << 20,
    LIMIT_JOINTS = 1 << 16,
    LIMIT_MORPH_TARGETS = 1 << 10,
    LIMIT_KEY_VALUES = 1 << 30,
    LIMIT_ANIMATED_DEPTH = 1 << 14,
    LIMIT_JOINT_STEPS = 1 << 28, // animated ancestors, summed over all joints
    LIMIT_EXPANSION = 256,       // bytes unpacked per byte read, beyond LIMIT_FREE_BYTES
    LIMIT_IMPORT_SECONDS = 3,    // of CPU for assimp, and one more for each MiB

#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    LIMIT_FREE_BYTES = 1 << 30,
    LIMIT_OBJECTS = 1 << 25,
    LIMIT_IMAGE_SIDE = 1 << 14,
    LIMIT_KEYS = 1 << 27, // of all tracks, each morph weight counted apart
#else // A fuzzer should meet the limits, not spend its time on the large scenes just below them.
    LIMIT_FREE_BYTES = 1 << 20,
    LIMIT_OBJECTS = 1 << 12,
    LIMIT_IMAGE_SIDE = 1 << 8,
    LIMIT_KEYS = 1 << 14,
#endif
};
