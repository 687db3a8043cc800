// Gives a scene that was read or generated to a world, through onedraw.h as any program would.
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

// Frees each mesh and image once the world has its copy. The cameras are not the world's business.
bool scene_give(Scene *scene, OdWorld *world, SceneHandles *handles, Error *error);

OdTransform od_transform_of(const Transform *transform);

void scene_handles_free(SceneHandles *handles);
