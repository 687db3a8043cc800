// What a scene uses. Shaders are compiled with a #define for each of these features, so that no
// pixel pays for one that no material has.
#pragma once

#include "lib/scene/scene.h"

// The maps come first, in the order of MapKind. Those of the extensions count as one.
#define SCENE_FEATURES(X)                                                                          \
    X(BASE_COLOR_MAPS)                                                                             \
    X(METALLIC_ROUGHNESS_MAPS)                                                                     \
    X(NORMAL_MAPS)                                                                                 \
    X(OCCLUSION_MAPS)                                                                              \
    X(EMISSIVE_MAPS)                                                                               \
    X(EXTENSION_MAPS)                                                                              \
    X(SEE_THROUGH)                                                                                 \
    X(TRANSMISSION)                                                                                \
    X(CLEARCOAT)                                                                                   \
    X(SHEEN)                                                                                       \
    X(SECOND_UV)                                                                                   \
    X(UV_TRANSFORMS)                                                                               \
    X(SAMPLER_MODES)                                                                               \
    X(ALPHA_MASKS)                                                                                 \
    X(UNLIT_MATERIALS)                                                                             \
    X(SINGLE_SIDED)                                                                                \
    X(DOUBLE_SIDED)                                                                                \
    X(VERTEX_COLORS)                                                                               \
    X(FLAT_SHADING)                                                                                \
    X(TANGENTS)                                                                                    \
    X(DEFORMED)

#define FEATURE_INDEX(name) FEATURE_INDEX_##name,
#define FEATURE_FLAG(name) USES_##name = 1 << FEATURE_INDEX_##name,
enum { SCENE_FEATURES(FEATURE_INDEX) FEATURE_COUNT };
typedef enum { SCENE_FEATURES(FEATURE_FLAG) } Feature;
enum {
    USES_HOLES = USES_ALPHA_MASKS | USES_SEE_THROUGH,
    SHADER_FEATURES = (1 << FEATURE_COUNT) - 1,
    USES_KIND_0 = 1 << FEATURE_COUNT, // and a bit for each further one of the MODEL_KINDS
};

// The flags of a model that depend on its material alone.
uint32_t material_kind(const Material *material);

// Each returns flags of Feature.
uint32_t material_features(const Material *material);
uint32_t vertex_features(const Vertex *vertex);
uint32_t mesh_features(const Mesh *mesh);
uint32_t scene_features(const Scene *scene);
