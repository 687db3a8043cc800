// Random edits of a world, with a plain record of what it should then hold. Each thing is made
// from its seed, so that the record can build the same world afresh.
#pragma once

#include "base/random.h"
#include "support/host.h"

enum {
    RECORD_MESHES = 6,
    RECORD_TEXTURES = 4,
    RECORD_MATERIALS = 8,
    RECORD_LIGHTS = 4,
    RECORD_OBJECTS = 700
};
enum { BENDING_MESH = 0 };

typedef struct {
    uint64_t id; // 0 if there is none
    uint32_t seed;
} Recorded;

typedef struct {
    OdObject handle;
    uint32_t mesh, material, place_seed, pose_seed; // a pose seed of 0 is the rest pose
    bool is_hidden;
} RecordedObject;

typedef struct {
    Recorded meshes[RECORD_MESHES], textures[RECORD_TEXTURES], materials[RECORD_MATERIALS],
        lights[RECORD_LIGHTS];
    RecordedObject objects[RECORD_OBJECTS];
} Record;

// With every mesh, texture and material, and that many objects. No world has it yet.
Record record_start(uint32_t objects);

// Adds all of it to an empty world, and gives the record that world's handles.
void record_build(Record *record, OdWorld *world);

// One call of the library. The record follows only if it succeeds.
OdResult random_edit(Record *record, OdWorld *world, Random *random);
