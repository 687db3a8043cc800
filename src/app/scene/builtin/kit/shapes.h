// Builds a mesh from simple shapes. Set the kit's fields, add a shape, and so on.
#pragma once

#include "base/random.h"
#include "lib/scene/scene.h"

typedef struct {
    Mesh mesh;
    Transform place; // of the shapes that follow; it must not mirror or stretch them
    vec3s color;     // linear
    uint16_t joint;  // that carries the shapes, if the mesh has influences
} Shapes;

// A circle of a shape turned about +Y.
typedef struct {
    float radius, y;
    float shade; // darkens the colour: 0 not at all, 1 to black
} Ring;

typedef struct {
    const Ring *rings; // from the bottom up; a radius of 0 makes a tip
    uint32_t ring_count, sides;
    bool smooth, capped;
    float squash;  // flattens the shape along z: 0 not at all
    float lumps;   // how far points stray, as a share of the radius
    uint32_t seed; // of the lumps
    vec2s uv_size; // u runs round the shape and v down it
} Lathe;

#define RINGS(...)                                                                                 \
    .rings = (const Ring[]){__VA_ARGS__}, .ring_count = LENGTH(((Ring[]){__VA_ARGS__}))

static inline vec2s v2(float x, float y)
{
    return (vec2s){{x, y}};
}

Shapes shapes_start(void);

// Hands the mesh to the scene and returns its index there.
uint32_t shapes_finish(Shapes *shapes, Scene *scene, const char *name);

// Moves the shapes that follow to `position`, turned about +Y.
void shapes_move(Shapes *shapes, vec3s position, float yaw);

uint32_t shapes_vertex(Shapes *shapes, vec3s position, vec3s normal, vec2s uv);
void shapes_triangle(Shapes *shapes, uint32_t a, uint32_t b, uint32_t c);

// Flat and convex, with its corners counter-clockwise. `uvs` may be NULL.
void shapes_polygon(Shapes *shapes, const vec3s *corners, const vec2s *uvs, uint32_t count);

// Corners from the bottom left, with a texture that repeats so often from there.
void shapes_quad(Shapes *shapes, const vec3s corners[4], vec2s repeats);

// The top face of a box, and its four sides. The texture repeats every `period` units.
void shapes_top(Shapes *shapes, Box box, float period);
void shapes_sides(Shapes *shapes, Box box, vec2s period);

// The sides that join the bottom of `base` to the top of `top`, which may have no width or depth.
void shapes_slopes(Shapes *shapes, Box base, Box top, vec2s period);

// Sides and top; with `shapes_box`, the bottom too.
void shapes_block(Shapes *shapes, Box box);
void shapes_box(Shapes *shapes, Box box);

void shapes_lathe(Shapes *shapes, const Lathe *lathe);

// Darkens what has been added so far, by `amount` at the ground and not at all from `height` up:
// less of the sky is seen from low down.
void shapes_shade_base(Shapes *shapes, float height, float amount);

// Centred on the Y axis.
static inline Box box_upright(float width, float depth, float bottom, float top)
{
    return (Box){v3(-width / 2, bottom, -depth / 2), v3(width / 2, top, depth / 2)};
}
