// Gives a scene that was read or generated to a world, through onedraw.h as any program would.
// Only its meshes take a short cut: they are moved, since a copy would double their memory.
#pragma once

#include "base/error.h"
#include "lib/onedraw.h"
#include "lib/scene/scene.h"

// In the scene's order, as stb_ds arrays.
typedef struct {
    OdMesh *meshes;
    OdTexture *textures;
    OdMaterial *materials;
    OdObject *objects;
} SceneHandles;

// Takes the meshes, and frees each image once it is copied.
bool scene_give(Scene *scene, OdWorld *world, SceneHandles *handles, Error *error);

OdTransform od_transform_of(const Transform *transform);

void scene_handles_free(SceneHandles *handles);
