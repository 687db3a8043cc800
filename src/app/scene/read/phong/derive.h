// The images that an older kind of material needs and its files do not hold: a colour map with
// another image as its alpha, normals from heights, and roughness from glossiness.
#pragma once

#include "app/scene/read/reading.h"

// Where an opacity map waits while it is decoded. A Phong material has no occlusion map.
#define MAP_PENDING_OPACITY MAP_OCCLUSION

// Which values of an image are meant. If unstated, they are found from the image.
typedef enum {
    CHANNEL_UNSTATED,
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_LUMINANCE
} ImageChannel;

typedef enum { DERIVE_ALPHA, DERIVE_NORMALS, DERIVE_ROUGHNESS } DerivationKind;

typedef struct Derivation {
    DerivationKind kind;
    uint32_t material;
    ImageChannel channel;
    float glossiness; // for DERIVE_ROUGHNESS: the factor of the map's alpha
} Derivation;

// Carries out the reading's derivations, after images_decode, and drops the images that they
// replace.
bool images_derive(Reading *reading);
