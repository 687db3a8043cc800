// Which variant of a shader to compile. Each flag becomes a #define of its name without the prefix.
#pragma once

#include "lib/layout/materials/features.h"

// What goes into a pixel. The seven from SHOW_FROZEN on are the inspection views.
typedef enum {
    SHOW_SHADED,
    SHOW_NORMALS,
    SHOW_IDS,
    SHOW_CLUSTERS,
    SHOW_RASTERISER,
    SHOW_FROZEN,
    SHOW_BOUNDS,
    SHOW_LOD,
    SHOW_BATCH,
    SHOW_OVERDRAW,
    SHOW_HI_Z,
    SHOW_WIREFRAME,
    SHOW_DEPTH_ONLY
} Show;

#define SHADER_OPTIONS(X)                                                                          \
    X(OCCLUSION)         /* also tests against the Hi-Z pyramid */                                 \
    X(CLUSTERS)          /* sends dense objects to the cluster passes */                           \
    X(CLUSTER_TAGS)      /* notes each triangle's cluster, to show it */                           \
    X(PAGES)             /* also reads the pages of large meshes */                                \
    X(PULLED_VERTICES)   /* fetches vertices itself, not through the vertex array */               \
    X(SCAN)              /* compacts by prefix sum, not by atomics */                              \
    X(ATOMICS_64)        /* uses the compute rasteriser's visibility buffer */                     \
    X(SHADOWS)           /* looks sunlight up in the shadow maps */                                \
    X(LIGHTS)            /* adds the lights that the light grid lists */                           \
    X(PANORAMA)          /* an image stands in for the sky */                                      \
    X(CASTERS)           /* draws or culls for a shadow map */                                     \
    X(CASCADES)          /* and does so for several of them at once */                             \
    X(OCCLUDERS)         /* also tests against the small triangles' depths */                      \
    X(PACKS)             /* lists larger triangles, for work groups to rasterise */                \
    X(LOOSE)             /* lists scattered opaque triangles, for a call of their own */           \
    X(LAYERS)            /* leaves small see-through triangles to compute */                       \
    X(SECOND_ROUND)      /* fills the layers whose depths are known */                             \
    X(MIXED_SIDES)       /* drops the back faces of single-sided materials itself */               \
    X(IDENTIFY)          /* records triangles, for compute to shade */                             \
    X(DIRECT_CALLS)      /* does so without a buffer of commands */                                \
    X(AMBIENT_OCCLUSION) /* dims the sky's light by it */                                          \
    X(BINDLESS)          /* a map is a handle, not a layer of an array */                          \
    X(BOUND_PER_CALL)    /* a map is bound before each call, as in WebGPU */                       \
    X(FEW_SAMPLERS)      /* has fewer texture arrays, for a driver with 16 samplers */             \
    X(MESH_NV)           /* GL_NV_mesh_shader */                                                   \
    X(MESH_EXT)          /* GL_EXT_mesh_shader */                                                  \
    X(SOFTWARE)          /* works around the software drivers */

#define OPTION_INDEX(name) OPTION_INDEX_##name,
#define OPTION_FLAG(name) WITH_##name = 1 << OPTION_INDEX_##name,
enum { SHADER_OPTIONS(OPTION_INDEX) OPTION_COUNT };
typedef enum { SHADER_OPTIONS(OPTION_FLAG) } ShaderOption;

typedef struct {
    uint32_t options;  // of ShaderOption
    uint32_t features; // of Feature: what the scene's meshes and materials use
    Show show;
    uint32_t arrays; // of textures, that the materials use
} Variant;

static inline bool show_is_inspection(Show show)
{
    return show >= SHOW_FROZEN && show <= SHOW_WIREFRAME;
}

// The names to define, as an stb_ds array of literals. The caller frees the array.
const char **variant_defines(Variant variant);
