// What this driver and GPU take for one draw call and for one triangle, whatever the scene.
#pragma once

#include "lib/gpu/programs.h"

typedef struct {
    double cpu_us;      // to submit it
    double finished_us; // with the GPU's share: until the last of a long run is done
} CallCost;

typedef struct {
    bool is_measured;
    CallCost plain;         // glDrawElements of one triangle, again and again
    CallCost changed_state; // each after binding another texture and setting a uniform
    double triangles_a_second;
} Machine;

// Does nothing the second time. Takes about a tenth of a second.
bool machine_measure(Machine *machine, Programs *programs, Error *error);
