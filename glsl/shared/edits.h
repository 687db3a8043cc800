// Changes to objects, as the CPU sends them. For C and GLSL.
#pragma once

// An edit is an object's slot and then some words of its GpuObject: its matrix, or the rest.
#define MOVE_WORDS 13
#define CHANGE_WORDS 4

// What the GPU keeps for each slot of a world that is edited.
RECORD(GpuSlot)
{
    uint32_t group;
    uint32_t latest_edit; // from 1, while a list of edits is being applied
};

// Maps places onto a cube, finely near the middle of the objects, and with room for any outlier.
RECORD(GpuSortSpace)
{
    vec3s middle;
    float spread;
};
