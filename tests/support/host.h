// A program that embeds the library: its framebuffer, its camera and some meshes.
#pragma once

#include "lib/onedraw.h"
#include "support/gpu.h"

enum { HOST_WIDTH = 160, HOST_HEIGHT = 120, HOST_PIXELS = HOST_WIDTH * HOST_HEIGHT };

typedef struct {
    uint8_t colors[HOST_PIXELS][4];
    float depths[HOST_PIXELS];
} HostPicture;

#define assert_done(world, call)                                                                   \
    do {                                                                                           \
        if ((call) != OD_OK)                                                                       \
            stop_test("%s", od_last_error(world)->message);                                        \
    } while (0)

OdWorld *host_world(OdDesc desc);

// From that far along +Z towards the origin, at full detail and with no effects.
OdView host_view(float distance);

// The caller frees it.
HostPicture *host_draw(OdWorld *world, const OdView *view);
uint32_t host_pixels_differing(const HostPicture *a, const HostPicture *b);
void assert_draws(OdWorld *world, const OdView *view, const HostPicture *picture);

// A ball of 4 * rings^2 triangles, round for a seed of 0. If it bends, it has two joints and a
// morph target. The arrays last until the next call.
OdMeshDesc host_ball(uint32_t rings, uint32_t seed, bool bends);

OdTransform host_place(float x, float y, float z, float scale);
OdMaterial host_paint(OdWorld *world, float red, float green, float blue);

// Buffers, textures and so on. GL never says, but drivers hand out small names.
uint32_t live_gl_objects(void);
