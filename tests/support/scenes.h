// Small scenes, put together by hand.
#pragma once

#include "lib/scene/scene.h"
#include "lib/settings.h"

// Each returns the new one's index.
uint32_t add_mesh(Scene *scene, Mesh mesh);
uint32_t add_material(Scene *scene, Material material);
uint32_t add_object(Scene *scene, uint32_t mesh, uint32_t material, Transform transform);

// Takes a copy of the RGBA pixels.
uint32_t add_image(Scene *scene, uint32_t width, uint32_t height, const uint8_t *pixels);

// From -1 to 1 in x and y, facing +Z, with UVs from 0 to `repeats`.
Mesh make_quad(float repeats);

// With one white material, a quad, a cube of 12 triangles and a ball of 768, and no objects.
enum { QUAD, CUBE, BALL };
Scene scene_of_shapes(void);

Transform placed(vec3s position, vec3s scale);

// add_object at a place and an even scale.
void add_at(Scene *scene, uint32_t mesh, uint32_t material, vec3s position, float scale);

// Turned, stretched, sheared and now and then mirrored, within `spread` of the origin.
Transform random_transform(uint64_t seed, float spread);

// scene_of_shapes with `count` objects at random transforms, some double-sided.
Scene random_scene(uint64_t seed, uint32_t count);

// From the origin along -Z, with a vertical angle of 90 degrees: y = -z is the top edge.
Viewpoint viewpoint_from_origin(uint32_t width, uint32_t height);
