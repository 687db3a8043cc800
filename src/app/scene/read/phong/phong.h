// The older kind of material that MTL, FBX and DAE have, and its conversion to metallic-roughness.
#pragma once

#include "app/scene/read/phong/derive.h"

typedef enum {
    PHONG_DIFFUSE,
    PHONG_EMISSIVE,
    PHONG_NORMAL,
    PHONG_BUMP, // heights, or normals after all: exporters write both here
    PHONG_OPACITY,
    PHONG_MAPS
} PhongMapKind;

typedef struct {
    Map map;
    float strength;
    ImageChannel channel; // for a bump or an opacity map
} PhongMap;

typedef struct {
    vec3s diffuse, emissive;
    float opacity;
    float shininess;           // Phong's exponent
    float roughness, metallic; // where a file has these too; else 0
    PhongMap maps[PHONG_MAPS];
} Phong;

// Grey, opaque and dull.
Phong phong_plain(void);

// The path of a file that the model names, or that `library` does if it is not NULL. The caller
// frees it.
char *phong_find_file(const Reading *reading, const char *name, const char *library);

// The same file, as an index in the reading's images.
uint32_t phong_image_file(Reading *reading, const char *name, const char *library);

// Sets the map's transform from a scale and a shift in UVs whose v points up.
void phong_place_map(Map *map, const float scale[2], const float shift[2]);

// Adds it to the scene, and returns its index there. images_derive finishes it.
uint32_t phong_add(Reading *reading, const Phong *phong);
