// Texture units, image units and vertex attributes, for C and GLSL. Buffers go by their blocks'
// names.
#pragma once

// Texture units
#define TEXTURE_ARRAYS 0
#define TEXTURE_ARRAY_COUNT 12
#define FEW_TEXTURE_ARRAYS 9 // shading takes 7 other samplers, and GL guarantees only 16
#define TEXTURE_PYRAMID 12
#define TEXTURE_DEPTH 13
#define TEXTURE_SHADOWS 14
#define TEXTURE_GLYPHS 15
#define TEXTURE_IDENTITIES 15 // shared: the overlay comes after the frame
#define TEXTURE_ALBEDO 16
#define TEXTURE_ENVIRONMENT 17
#define TEXTURE_PANORAMA 18
#define TEXTURE_COLOR 20
#define TEXTURE_AMBIENT 21
#define TEXTURE_HISTORY 22

// Image units
#define IMAGE_COLOR 0
#define IMAGE_PYRAMID 1 // and the next five; no pass has both those and one of the following
#define IMAGE_IDENTITIES 1
#define IMAGE_SHADOWS 1
#define IMAGE_LAYER_DEPTHS 1
#define IMAGE_LAYERS 2
#define IMAGE_HISTORY 1
#define IMAGE_SUMS 2
#define IMAGE_HASHES 3
#define IMAGE_LIGHT_TABLE 7

// Vertex attributes
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_NORMAL 1
#define ATTRIBUTE_UV 2
#define ATTRIBUTE_COLOR 3
#define ATTRIBUTE_TANGENT 4
