// Every binding number, for C and GLSL.
#pragma once

// Shader storage buffers: the scene, written once
#define BUFFER_OBJECTS 0
#define BUFFER_GROUPS 1
#define BUFFER_MODELS 2
#define BUFFER_BATCHES 3
#define BUFFER_MATERIALS 4
#define BUFFER_VERTICES 5
#define BUFFER_INDICES 6

// The lists of one view
#define BUFFER_COUNTERS 7
#define BUFFER_KEPT_GROUPS 8
#define BUFFER_SURVIVORS 9
#define BUFFER_RANGES 10
#define BUFFER_VISIBLE 11
#define BUFFER_COMMANDS 12
#define BUFFER_STATISTICS 13

// Occlusion
#define BUFFER_HELD 14

// Animation
#define BUFFER_MOVERS 15
#define BUFFER_KEYS 16
#define BUFFER_RIGS 17
#define BUFFER_SKIN 18

// Clusters
#define BUFFER_CLUSTER_COUNTERS 19
#define BUFFER_CLUSTERS 20
#define BUFFER_BATCH_CLUSTERS 21
#define BUFFER_CLUSTER_TAGS 22
#define BUFFER_PIECES 23
#define BUFFER_SPAN_TASKS 24
#define BUFFER_CLUSTER_TASKS 25
#define BUFFER_DEVIATIONS 26

// The mesh-shader and compute-raster methods
#define BUFFER_MESH_COMMANDS 27
#define BUFFER_VISIBILITY 28

// Bound in place of each buffer that is not made yet
#define BUFFER_STAND_IN 29

// Scan compaction and sorting
#define BUFFER_MARKS 30
#define BUFFER_SORT_KEYS 31
#define BUFFER_SORT_SPARE 32
#define BUFFER_SUMS 33
#define BUFFER_BLOCK_SUMS 34

// The methods that list objects on the CPU
#define BUFFER_CPU_LIST 35

// Inspection views
#define BUFFER_FATES 36
#define BUFFER_BOXED 37
#define BUFFER_OVERDRAW 38

// Labs
#define BUFFER_LAB_CASES 39

#define BUFFER_BINDINGS 40

// Uniform buffers
#define UNIFORMS_VIEW 0
#define UNIFORMS_LIGHTING 1
#define UNIFORMS_PYRAMID 2
#define UNIFORMS_CLUSTERS 3
#define UNIFORMS_CLUSTER_POLICY 4
#define UNIFORMS_SHADOWS 5
#define UNIFORMS_BINDINGS 6

// The one atomic counter buffer
#define COUNTER_DRAW_COUNT 0

// Texture units
#define TEXTURE_ARRAYS 0
#define TEXTURE_ARRAY_COUNT 12
#define TEXTURE_PYRAMID 12
#define TEXTURE_DEPTH 13
#define TEXTURE_SHADOWS 14
#define TEXTURE_GLYPHS 15
#define TEXTURE_IDENTITIES 15 // shared: the overlay comes after the frame

// Image units
#define IMAGE_COLOR 0
#define IMAGE_PYRAMID 1 // and the next five

// Vertex attributes
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_NORMAL 1
#define ATTRIBUTE_UV 2
#define ATTRIBUTE_COLOR 3
