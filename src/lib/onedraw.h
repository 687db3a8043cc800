// libonedraw: a GPU-driven renderer for a scene that changes, as a guest in your OpenGL context.
// For C99 and C++. docs/embedding.md explains it, and src/samples/embed is a whole program.
//
// Conventions are glTF's: +Y is up, front faces are counter-clockwise, colours are linear, and UVs
// start at the top left. The library copies all that it is given.
//
// Call a world's functions from one thread at a time, with its GL context current. Only the calls
// between od_create and the end of od_build need no context, so a loading thread can make those.
#ifndef ONEDRAW_H
#define ONEDRAW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Errors. A call that fails changes nothing. It returns the code, or else a handle whose id is 0.

typedef enum OdResult {
    OD_OK,
    OD_ERROR_STALE_HANDLE,     // removed, never made, or another world's
    OD_ERROR_NOT_FINITE,       // a NaN or an infinity
    OD_ERROR_BAD_INDEX,        // of a vertex, a joint, a key...
    OD_ERROR_INVALID_ARGUMENT, // anything else that is wrong with what was passed
    OD_ERROR_IN_USE,           // remove what uses it first
    OD_ERROR_OUT_OF_MEMORY,    // the host's or the GPU's, or past one of the driver's limits
    OD_ERROR_DRIVER            // too old, lacks what was asked for, or failed
} OdResult;

typedef struct OdError {
    OdResult code;
    char message[1024]; // one line
} OdError;

// The world

typedef struct OdWorld OdWorld;
typedef void (*OdProc)(void);

typedef struct OdDesc {
    OdProc (*get_proc_address)(const char *name); // such as glfwGetProcAddress
    bool full_detail_only;                        // builds no levels of detail, and so loads sooner
    bool no_clusters; // builds nothing to cull below the object, likewise
    // Where built meshes are kept between runs, up to 4 GiB of them. NULL keeps none.
    const char *cache_folder;
    // The most GPU memory for geometry, in MiB; past it, large meshes are streamed. 0 suits the
    // GPU.
    uint32_t geometry_budget;
} OdDesc;

// Needs OpenGL 4.6, or 4.5 with two extensions. NULL on failure; `error` may be NULL.
OdWorld *od_create(const OdDesc *desc, OdError *error);
void od_destroy(OdWorld *world); // takes NULL too

// Of the last call that failed.
const OdError *od_last_error(const OdWorld *world);

// Builds all that has been added so far, on all cores, and ends the loading. The first call that
// draws, changes or removes anything does that too. What is added before is simplified with its
// neighbours in mind. What is added later is drawn at full detail at once, while its levels are
// built in the background.
OdResult od_build(OdWorld *world);

// Waits for that background work. If all large meshes fit the budget, the next draw has them whole.
OdResult od_finish(OdWorld *world);

// The top three rows of a 4 x 4 matrix. It may mirror, shear and scale.
typedef struct OdTransform {
    float rows[3][4];
} OdTransform;

// From the 16 floats of a column-major matrix, as GLM and cglm store it.
OdTransform od_transform(const float *matrix);

// Meshes

typedef struct OdMesh {
    uint64_t id;
} OdMesh;

typedef struct OdInfluence {
    uint32_t joint;
    float weight;
} OdInfluence;

typedef struct OdMorphDelta {
    float position[3], normal[3], tangent[3];
} OdMorphDelta;

typedef struct OdMeshDesc {
    uint32_t vertex_count, index_count;
    const uint32_t *indices; // three for each triangle
    const float *positions;  // 3 floats for each vertex
    const float *normals;    // 3, or NULL for flat shading
    const float *uvs[2];     // 2 each, or NULL
    size_t stride; // bytes from vertex to vertex in those four, or 0 if each is packed on its own
    const float *colors;   // 4, packed, or NULL for white
    const float *tangents; // 4, packed, or NULL to derive them from the UVs

    const OdInfluence *influences; // [vertex][influence_count], or NULL; scaled to sum to 1
    uint32_t influence_count, joint_count;
    const OdMorphDelta *deltas; // [vertex][target_count], or NULL
    uint32_t target_count;
} OdMeshDesc;

OdMesh od_mesh_add(OdWorld *world, const OdMeshDesc *desc);
// While objects use it, it must keep its numbers of joints and morph targets.
OdResult od_mesh_update(OdWorld *world, OdMesh mesh, const OdMeshDesc *desc);
OdResult od_mesh_remove(OdWorld *world, OdMesh mesh);

// Textures

typedef struct OdTexture {
    uint64_t id;
} OdTexture;

typedef enum OdFormat {
    OD_FORMAT_RGBA8,
    OD_FORMAT_BC1,
    OD_FORMAT_BC1_OPAQUE,
    OD_FORMAT_BC2,
    OD_FORMAT_BC3,
    OD_FORMAT_BC4,
    OD_FORMAT_BC5,
    OD_FORMAT_BC6H,
    OD_FORMAT_BC6H_SIGNED,
    OD_FORMAT_BC7
} OdFormat;

// Whether it is sRGB follows from the map that it is used as.
typedef struct OdTextureDesc {
    uint32_t width, height;
    const void *pixels; // the top row first, and then any mipmaps
    OdFormat format;
    uint32_t mipmaps; // how many follow; the rest are made
} OdTextureDesc;

OdTexture od_texture_add(OdWorld *world, const OdTextureDesc *desc);
OdResult od_texture_update(OdWorld *world, OdTexture texture, const OdTextureDesc *desc);
OdResult od_texture_remove(OdWorld *world, OdTexture texture);

// Materials: glTF's metallic-roughness, with its KHR_materials extensions

typedef struct OdMaterial {
    uint64_t id;
} OdMaterial;

typedef enum OdMapKind {
    OD_MAP_BASE_COLOR,
    OD_MAP_METALLIC_ROUGHNESS,
    OD_MAP_NORMAL,
    OD_MAP_OCCLUSION,
    OD_MAP_EMISSIVE,
    OD_MAP_TRANSMISSION,
    OD_MAP_THICKNESS,
    OD_MAP_SPECULAR,
    OD_MAP_SPECULAR_COLOR,
    OD_MAP_CLEARCOAT,
    OD_MAP_CLEARCOAT_ROUGHNESS,
    OD_MAP_CLEARCOAT_NORMAL,
    OD_MAP_SHEEN_COLOR,
    OD_MAP_SHEEN_ROUGHNESS,
    OD_MAP_KINDS
} OdMapKind;

typedef enum OdWrap { OD_WRAP_REPEAT, OD_WRAP_CLAMP, OD_WRAP_MIRROR } OdWrap;
typedef enum OdAlphaMode { OD_ALPHA_OPAQUE, OD_ALPHA_MASK, OD_ALPHA_BLEND } OdAlphaMode;

typedef struct OdMap {
    OdTexture texture; // an id of 0 for none
    OdWrap wrap[2];
    bool nearest, no_mipmaps;
    uint32_t uv_set; // 0 or 1
    bool has_uv_transform;
    float uv_transform[2][3]; // rows, applied to (u, v, 1)
} OdMap;

// Zero is a real value of each factor, so start from od_material_defaults.
typedef struct OdMaterialDesc {
    float base_color[4];
    float emissive[3]; // radiance, which may be more than 1
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    OdAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;

    float ior;
    float specular, specular_color[3];
    float transmission, thickness;
    float attenuation_color[3], attenuation_distance; // a distance of 0 absorbs nothing
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_color[3], sheen_roughness;
    float translucency; // the share of sunlight that shows on its other side, as on a leaf

    OdMap maps[OD_MAP_KINDS];
} OdMaterialDesc;

// White, rough, opaque and not metal.
OdMaterialDesc od_material_defaults(void);

OdMaterial od_material_add(OdWorld *world, const OdMaterialDesc *desc);
OdResult od_material_update(OdWorld *world, OdMaterial material, const OdMaterialDesc *desc);
OdResult od_material_remove(OdWorld *world, OdMaterial material);

// Objects

typedef struct OdObject {
    uint64_t id;
} OdObject;

typedef struct OdObjectDesc {
    OdMesh mesh;
    OdMaterial material;
    OdTransform transform;
    bool casts_no_shadow;
} OdObjectDesc;

OdObject od_object_add(OdWorld *world, const OdObjectDesc *desc);
OdResult od_object_update(OdWorld *world, OdObject object, const OdObjectDesc *desc);
OdResult od_object_move(OdWorld *world, OdObject object, const OdTransform *transform);
OdResult od_object_hide(OdWorld *world, OdObject object, bool hidden);
OdResult od_object_remove(OdWorld *world, OdObject object);

// Moves all of them or none. An object that comes twice gets its later transform.
OdResult od_objects_move(OdWorld *world, const OdObject *objects, const OdTransform *transforms,
                         size_t count);

// Bends a skinned or morphed object, which is then drawn at full detail. It takes a matrix for each
// joint of its mesh, from the mesh's space as it was given to the object's, and a weight for each
// morph target. NULL stands for the identity, or for zeros.
OdResult od_object_pose(OdWorld *world, OdObject object, const OdTransform *joints,
                        const float *weights);

// Light, in the units of KHR_lights_punctual

typedef struct OdLight {
    uint64_t id;
} OdLight;

typedef enum OdLightKind { OD_LIGHT_POINT, OD_LIGHT_SPOT, OD_LIGHT_DIRECTIONAL } OdLightKind;

// It casts no shadow.
typedef struct OdLightDesc {
    OdLightKind kind;
    float position[3], direction[3];
    float intensity[3];             // of each colour, in candela; in lux if it is directional
    float range;                    // 0 for none, and then every pixel pays for it
    float inner_angle, outer_angle; // of a spot's cone, in radians from its axis
    OdObject object; // if set, the light is in that object's space, and moves with it
} OdLightDesc;

OdLight od_light_add(OdWorld *world, const OdLightDesc *desc);
OdResult od_light_update(OdWorld *world, OdLight light, const OdLightDesc *desc);
OdResult od_light_remove(OdWorld *world, OdLight light);

typedef struct OdSkyDesc {
    float sun[3];        // the direction towards it; it is the one light that casts shadows
    float sunlight[3];   // in lux; zeros for no sun
    float haze_distance; // at which the air hides 63% of a surface; 0 for clear air
    bool is_night;
} OdSkyDesc;

// What a new world has: a clear day.
OdSkyDesc od_sky_defaults(void);
OdResult od_sky_set(OdWorld *world, const OdSkyDesc *desc);

// An equirectangular image of RGB radiance, top row first, that lights the scene and stands behind
// it. NULL brings the built-in sky back.
OdResult od_environment_set(OdWorld *world, uint32_t width, uint32_t height, const float *pixels);

// Animation that the GPU plays by itself, at OdView.seconds: glTF's tracks on a hierarchy of nodes

#define OD_NO_NODE UINT32_MAX

typedef enum OdInterpolation { OD_LINEAR, OD_STEP, OD_CUBIC } OdInterpolation;

// `times` and `values` are places in OdAnimationDesc.keys.
typedef struct OdTrack {
    float rest[4];   // its value at rest, and at all times if it has no keys
    uint32_t count;  // of keys
    uint32_t times;  // they never fall
    uint32_t values; // an element for each key; if cubic, an in-tangent, a value and an out-tangent
    uint32_t stride; // floats from one element to the next
    OdInterpolation interpolation;
    float period; // it loops after this many seconds
} OdTrack;

// Its transform is its parent's * offset * translation * rotation * scale.
typedef struct OdNode {
    uint32_t parent; // an earlier node, or OD_NO_NODE
    OdTransform offset;
    OdTrack tracks[3]; // the translation, the rotation as a quaternion, and the scale
} OdNode;

// Its transform is its node's * offset.
typedef struct OdJoint {
    uint32_t node; // or OD_NO_NODE
    OdTransform offset;
} OdJoint;

// What poses an object: a run of the joints, and a run of the morph weights' tracks.
typedef struct OdClip {
    uint32_t first_joint, joint_count, first_weight, weight_count;
} OdClip;

// A skinned object keeps its transform and is bent by the clip's joints. Any other is placed at
// outer * the first joint * inner, if the clip has one.
typedef struct OdMover {
    OdObject object;
    uint32_t clip;
    float phase; // seconds added to the time
    OdTransform outer, inner;
} OdMover;

typedef struct OdAnimationDesc {
    const float *keys;
    const OdNode *nodes;
    const OdJoint *joints;
    const OdTrack *weights;
    const OdClip *clips;
    const OdMover *movers;
    uint32_t key_count, node_count, joint_count, weight_count, clip_count, mover_count;
    bool has_rest_pose; // in the tracks' `rest`; without one, objects rest where they are at time 0
} OdAnimationDesc;

// Once, while loading. Its objects can then be hidden or removed, but not changed in other ways,
// and a mesh that it deforms cannot be updated.
OdResult od_animate(OdWorld *world, const OdAnimationDesc *desc);

// Drawing

// What the projection matrix makes of the near and the far plane. Depth is written to match.
typedef enum OdDepth {
    OD_DEPTH_USUAL,       // -1 and 1, OpenGL's default
    OD_DEPTH_ZERO_TO_ONE, // 0 and 1, for glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE)
    OD_DEPTH_REVERSED     // 1 and 0, for that and glDepthFunc(GL_GREATER)
} OdDepth;

enum { OD_MAX_VIEWS = 16 };

typedef struct OdView {
    float view[16];       // column-major; it only turns and moves, and the camera looks down -Z
    float projection[16]; // perspective or orthographic; it may be off centre, or have no far plane
    OdDepth depth;

    // That part of the framebuffer gets sRGB-encoded colour, and depth if it has a depth buffer.
    uint32_t framebuffer;
    int32_t x, y;
    uint32_t width, height;

    // Each camera needs its own number, below OD_MAX_VIEWS: a view culls against its last picture.
    uint32_t index;

    bool animated; // or od_animate's objects are at rest
    double seconds;
    float lod_error;     // in pixels; 0 for 1, and negative for full detail
    float draw_distance; // 0 for none
    float exposure;      // in stops
    bool no_shadows, no_antialiasing, no_ambient_occlusion;
} OdView;

// Queues a frame and returns without waiting for the GPU. GL's state is left as it was.
OdResult od_draw(OdWorld *world, const OdView *view);

typedef struct OdStats {
    uint32_t objects; // that are not hidden
    // Of the latest view that the GPU has finished, which is a few frames old.
    uint32_t drawn_objects;
    uint64_t drawn_triangles;
    double gpu_ms;
    uint64_t gpu_bytes;
    uint64_t geometry_bytes;        // the part of that which the budget is for
    uint32_t pages, resident_pages; // of large meshes
    uint32_t missing_pages;         // that view wanted them, and drew coarser triangles instead
    bool budget_is_too_small;       // so that will not change
} OdStats;

OdStats od_stats(OdWorld *world);

#ifdef __cplusplus
}
#endif

#endif
