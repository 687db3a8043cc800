// Paints textures. Colours are 0xRRGGBB in sRGB, as a designer writes them; places are in pixels.
#pragma once

#include "base/random.h"
#include "lib/scene/scene.h"

typedef uint32_t Rgb;

#define PICK(random, array) ((array)[random_below(random, (uint32_t)LENGTH(array))])

Rgb rgb_mix(Rgb a, Rgb b, float share_of_b);
Rgb rgb_scale(Rgb color, float brightness);
Rgb rgb_vary(Rgb color, float amount, Random *random); // mostly in brightness, a little in hue
vec3s rgb_linear(Rgb color);

// From -1 to 1, smooth, with features 1 apart. It repeats every `period`.
float noise_at(float x, float y, uint32_t period, uint32_t seed);

// The sizes are powers of two.
Image paint_start(uint32_t width, uint32_t height, Rgb color);

// Hands the image to the scene and returns the index of a new rough material that shows it.
uint32_t paint_finish(Image image, Scene *scene);

// The index of a new material with no texture.
uint32_t paint_plain(Scene *scene, Rgb color, float roughness);

// Makes all of it transparent. What is painted afterwards is opaque.
void paint_erase(Image *image);

// These wrap round the edges, so that textures tile.
void paint_box(Image *image, int x, int y, int width, int height, Rgb color);
void paint_fade(Image *image, int x, int y, int width, int height, Rgb top, Rgb bottom);
void paint_leaf(Image *image, vec2s base, vec2s tip, float half_width, Rgb color); // an ellipse

// Varies the brightness by up to `amount`: pixel by pixel, or in `patches` patches across.
void paint_grain(Image *image, float amount, Random *random);
void paint_clouds(Image *image, uint32_t patches, float amount, Random *random);

// Grass or gravel: clouds of two sizes, and grain.
Image paint_mottled(uint32_t size, Rgb color, float amount, Random *random);

uint32_t paint_water(Scene *scene, Random *random); // a material

// Rows of bricks or slabs, each a shade of its own, with a pixel between them left as it was.
void paint_courses(Image *image, int width, int height, Rgb color, float variety, Random *random);
