// The images that a Phong material needs and its files do not hold: a colour map with another
// image as its alpha, and normals from heights.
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

typedef enum { DERIVE_ALPHA, DERIVE_NORMALS } DerivationKind;

typedef struct Derivation {
    DerivationKind kind;
    uint32_t material;
    ImageChannel channel;
} Derivation;

// Carries out the reading's derivations, after images_decode, and drops the images that they
// replace.
bool images_derive(Reading *reading);
