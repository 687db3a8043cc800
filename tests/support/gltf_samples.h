// Small valid files that tests change and the fuzzer starts from. In each, node 0 shows mesh 0.
#pragma once

#include "support/gltf_builder.h"

// Accessor 0 holds (0,0,0), (1,0,0) and (0,1,0), and accessor 1 the indices. The rest add to this.
Builder sample_triangle(void);

Builder sample_instanced(void); // as it is, moved to x = 10 and doubled, and turned about +Z
Builder sample_sparse(void);    // the last corner is moved to (0,5,0)
Builder sample_cameras(void);   // a perspective one on node 1, an orthographic one on its child
Builder sample_textured(void);  // base colour from a PNG, normals from a JPEG, emission from a WebP
Builder sample_spinning(void);  // a half turn about +Z in 2 s, in two spans
Builder sample_skinned(void);   // the last corner follows node 2, which rests at y = 1 and moves
Builder sample_morphed(void);   // two targets, which lift the last corner by 1 and 2

// A camera on node 1, with a vertical angle of 1 radian, slides from (0,0,4) to (2,0,8) in 2 s.
Builder sample_flight(void);

// Through KHR_animation_pointer, node 0 slides to z = 4 in 2 s, as its second weight rises to 1. It
// has a hidden child, and CESIUM_RTC puts all at (4200000.5, 4700000.25, -900000.75).
Builder sample_pointed(void);

// A square from (0,0,0) to (2,2,0).
Builder sample_meshopt(void);   // with normals along +Z
Builder sample_meshopt_1(void); // by version 1 of the codec, with the vertex colour 200, 100, 40
Builder sample_draco(void);     // with the vertex colour 10, 20, 30

// The file of a 4x2 picture whose pixels are all 200, 100, 50, 255. The caller frees the data.
Bytes sample_png(void);
