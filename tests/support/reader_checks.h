// What tests ask of scene_read.
#pragma once

#include "app/scene/read/read.h"
#include "support/gltf_builder.h"

// The file must open, and keep every promise of scene/scene.h.
Scene read_sound(const char *path);
Scene read_sound_with(const char *path, ReadOptions options);
Scene read_built(Builder builder); // frees it

// The message must name the file, and hold `cause`.
void assert_unreadable(const char *path, const char *cause);
void assert_unreadable_with(const char *path, ReadOptions options, const char *cause);

// The file must open with just one warning that holds `part`.
void assert_warned(const char *path, const char *part);

// The file may open, soundly, or be refused. Returns whether it opened.
bool assert_survives(const char *path);

void assert_point(vec3s found, vec3s expected, float tolerance);
void assert_scene_bounds(const Scene *scene, vec3s low, vec3s high);
