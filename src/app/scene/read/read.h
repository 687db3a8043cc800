#pragma once

#include "lib/scene/scene.h"

typedef struct {
    uint32_t scene;        // which of the file's scenes, from 1; 0 is its default one
    uint32_t animation;    // which of its animations, from 1; 0 is the default choice
    uint32_t most_objects; // that the caller has room for; 0 for as many as a file may hold
    bool cameras_only;     // refuses other formats than glTF, and leaves out its meshes and lights
    // If set, gets the path of each file that the scene consists of, some more than once: an
    // stb_ds array. The caller frees it and them, after a failure too.
    char ***files;
    bool excerpts;            // may stand for large meshes (see MeshSource)
    const char *cache_folder; // for those, or NULL
} ReadOptions;

// Reads glTF, GLB, OBJ, PLY, STL, FBX or DAE. Warnings go to report(). A failure names the file
// and leaves nothing to free.
bool scene_read(const char *path, const ReadOptions *options, Scene *scene, Error *error);
