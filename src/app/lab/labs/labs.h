#pragma once

#include "app/lab/attempt.h"

extern const Lab DRAW_CALLS_LAB, INDIRECT_COMMAND_LAB, FRUSTUM_LAB, DISTANCE_LAB, ATOMICS_LAB,
    PREFIX_SUM_LAB, ONE_CALL_LAB, MATERIALS_LAB, BARRIERS_LAB, PYRAMID_LAB, OCCLUSION_LAB,
    CHALLENGE_LAB, CONE_LAB;

// The files that the challenge shares with the labs before it.
// clang-format off
#define FRUSTUM_FILE {"core/frustum.glsl", "in_frustum", .stub = "return false;"}
#define DISTANCE_FILE {"core/distance.glsl", "in_range", .stub = "return true;"}
#define LOD_FILE {"core/lod.glsl", "choose_batch", .stub = "return model.first_batch;"}
#define KEEP_FILE {"core/keep.glsl", "keep", .stub = ""}
#define COMMAND_FILE {"core/write_command.glsl", "write_command", .stub = ""}
// clang-format on

// And their checks.
LabCheck check_frustum, check_distance_and_lod, check_keep, check_write_command;
