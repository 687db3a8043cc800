// What the inspection views share with their legends. Colours are sRGB, as 0xRRGGBB.
#pragma once

// What culling did with an object
#define FATE_DRAWN 0
#define FATE_OUTSIDE_FRUSTUM 1
#define FATE_TOO_FAR 2
#define FATE_OCCLUDED 3
#define FATE_COLORS 0xffdc8a, 0x4f5e80, 0x3f9bff, 0xd9326b

// From full detail; coarser levels share the last
#define LOD_COLORS 0xf2f2f2, 0xf0506e, 0xff9f40, 0xf5e050, 0x5fd38d, 0x3fc8e0, 0x4f7dff, 0xb070f0

// For 1 to 8 fragments a pixel, and for depths from far to near
#define HEAT_COLORS 0x1f1650, 0x51177c, 0x882781, 0xc03a76, 0xee5b5e, 0xfc9065, 0xfec68a, 0xfcfdbf

#define BOX_COLOR 0x4fe3c1
#define SPHERE_COLOR 0xffb454
#define FRUSTUM_COLOR 0xffffff
#define WIRE_COLOR 0xd8f6ff
#define SELECTION_COLOR 0x19e3ff

// Lines are drawn as quads: an object's bounds are a box's edges and a ring of segments.
#define BOX_EDGES 12
#define RING_SEGMENTS 32
#define FRUSTUM_LINES 12
