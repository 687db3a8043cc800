// The scenes that onedraw makes itself. The same options give the same scene in every run.
#pragma once

#include "lib/scene/scene.h"

typedef struct {
    uint32_t objects; // exactly this many, 0 included
    uint32_t batches; // for `grid`: distinct pairs of mesh and material; 0 is its default
} BuiltinOptions;

typedef struct {
    const char *name;
    Scene (*build)(const BuiltinOptions *options);
    uint32_t default_objects;
    bool mostly_moves;
    bool swarms; // see swarm.h
} Builtin;

// NULL if there is no such scene.
const Builtin *builtin_find(const char *name);

uint32_t builtin_most_objects(const Builtin *builtin, SceneCapacity capacity);
