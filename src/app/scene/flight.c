#include "app/scene/flight.h"

#include <jansson.h>
#include <string.h>

#include "app/scene/output.h"
#include "base/os.h"

static versors rotation_of(const Camera *camera)
{
    const mat3s axes = {
        .col = {camera_right(camera), camera->up, glms_vec3_negate(camera->forward)}};
    return glms_quat_normalize(glms_mat3_quat(axes));
}

void flight_add(Flight *flight, double seconds, const Camera *camera)
{
    if (!flight->times) {
        flight->first = *camera;
        flight->start = seconds;
    }
    const float time = (float)(seconds - flight->start);
    if (flight->times && time <= arrlast(flight->times))
        return;
    // Of a rotation's two quaternions the nearer one, since Blender interpolates each number alone.
    versors rotation = rotation_of(camera);
    if (flight->times && glms_quat_dot(rotation, arrlast(flight->rotations)) < 0)
        glm_vec4_negate(rotation.raw);
    float zoom = flight->first.fov > 0 ? camera->fov : camera->half_height;
    if ((camera->fov > 0) != (flight->first.fov > 0)) // a glTF camera cannot change its kind
        zoom = arrlast(flight->zooms);

    arrput(flight->times, time);
    arrput(flight->eyes, camera->eye);
    arrput(flight->rotations, rotation);
    arrput(flight->zooms, zoom);
    flight->is_zooming |= zoom != flight->zooms[0];
}

void flight_free(Flight *flight)
{
    arrfree(flight->times);
    arrfree(flight->eyes);
    arrfree(flight->rotations);
    arrfree(flight->zooms);
    *flight = (Flight){0};
}

CameraPath flight_path(const Flight *flight)
{
    const uint32_t count = count_of(flight->times);
    CameraPath path = {
        .rest = flight->first, .duration = (double)arrlast(flight->times), .reaches_end = true};
    Animation *animation = &path.animation;
    AnimatedNode node = {.parent = NO_NODE, .offset = transform_identity()};
    node.tracks[PLACEMENT_TRANSLATION] =
        animation_add_track(animation, flight->times, (const float *)flight->eyes, count, 3);
    node.tracks[PLACEMENT_ROTATION] = animation_add_track(
        animation, flight->times, (const float *)flight->rotations, count, QUATERNION_WIDTH);
    const Joint joint = {animation_add_node(animation, node), transform_identity()};
    arrput(animation->joints, joint);
    if (flight->is_zooming)
        path.zoom = animation_add_track(animation, flight->times, flight->zooms, count, 1);
    return path;
}

static json_t *json_of_floats(const float *floats, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_real((double)floats[i]));
    return array;
}

static json_t *json_of_lens(const Camera *camera)
{
    const bool is_perspective = camera->fov > 0;
    const char *type = is_perspective ? "perspective" : "orthographic";
    const double height = (double)camera->half_height, aspect = (double)camera->aspect;
    json_t *lens = is_perspective ? json_pack("{sf so*}", "yfov", (double)camera->fov,
                                              "aspectRatio", aspect > 0 ? json_real(aspect) : NULL)
                                  : json_pack("{sf sf}", "ymag", height, "xmag",
                                              height * (aspect > 0 ? aspect : 1));
    json_object_set_new(lens, "znear", json_real((double)camera->near));
    if (isfinite(camera->far))
        json_object_set_new(lens, "zfar", json_real((double)camera->far));
    return json_pack("{ss so}", "type", type, type, lens);
}

typedef struct {
    uint8_t *bytes; // an stb_ds array
    json_t *views, *accessors, *samplers, *channels;
    uint32_t key_count;
} Keys;

static json_t *add_accessor(Keys *keys, const void *floats, uint32_t width)
{
    static const char *const TYPES[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    enum { COMPONENT_FLOAT = 5126 };
    const size_t size = (size_t)keys->key_count * width * sizeof(float);
    json_t *accessor =
        json_pack("{si si sI ss}", "bufferView", (int)json_array_size(keys->views), "componentType",
                  COMPONENT_FLOAT, "count", (json_int_t)keys->key_count, "type", TYPES[width]);
    json_array_append_new(keys->accessors, accessor);
    json_array_append_new(keys->views, json_pack("{si sI sI}", "buffer", 0, "byteOffset",
                                                 (json_int_t)arrlenu(keys->bytes), "byteLength",
                                                 (json_int_t)size));
    memcpy(arraddnptr(keys->bytes, size), floats, size);
    return accessor;
}

// The first accessor holds the times.
static void add_channel(Keys *keys, const void *floats, uint32_t width, json_t *target)
{
    const int sampler = (int)json_array_size(keys->samplers);
    add_accessor(keys, floats, width);
    json_array_append_new(keys->samplers, json_pack("{si si}", "input", 0, "output", sampler + 1));
    json_array_append_new(keys->channels,
                          json_pack("{si so}", "sampler", sampler, "target", target));
}

static Keys pack_keys(const Flight *flight)
{
    Keys keys = {NULL,         json_array(), json_array(),
                 json_array(), json_array(), count_of(flight->times)};
    json_object_update_new(
        add_accessor(&keys, flight->times, 1),
        json_pack("{s[f] s[f]}", "min", 0.0, "max", (double)arrlast(flight->times)));
    add_channel(&keys, flight->eyes, 3, json_pack("{si ss}", "node", 0, "path", "translation"));
    add_channel(&keys, flight->rotations, 4, json_pack("{si ss}", "node", 0, "path", "rotation"));
    if (flight->is_zooming)
        add_channel(&keys, flight->zooms, 1,
                    json_pack("{ss s{s{ss}}}", "path", "pointer", "extensions",
                              "KHR_animation_pointer", "pointer",
                              flight->first.fov > 0 ? "/cameras/0/perspective/yfov"
                                                    : "/cameras/0/orthographic/ymag"));
    return keys;
}

// Keys are floats, so a georeferenced scene's origin goes into a parent node, as doubles.
static json_t *json_of_nodes(const Flight *flight, const double origin[3])
{
    json_t *nodes = json_pack("[{ss si so so}]", "name", "flight", "camera", 0,    //
                              "translation", json_of_floats(flight->eyes->raw, 3), //
                              "rotation", json_of_floats(flight->rotations->raw, 4));
    if (origin[0] != 0 || origin[1] != 0 || origin[2] != 0)
        json_array_append_new(nodes, json_pack("{ss s[i] s[fff]}", "name", "origin", "children", 0,
                                               "translation", origin[0], origin[1], origin[2]));
    return nodes;
}

// The caller frees the text. Releases the keys' JSON.
static char *describe(const Flight *flight, const Scene *scene, const Keys *keys)
{
    json_t *nodes = json_of_nodes(flight, scene->origin);
    const int root = (int)json_array_size(nodes) - 1;
    json_t *json = json_pack(
        "{s{ss ss} so* si s[{s[i]}] so s[o] s[{ss so so}] so so s[{sI}]}",                       //
        "asset", "generator", "onedraw", "version", "2.0",                                       //
        "extensionsUsed", flight->is_zooming ? json_pack("[s]", "KHR_animation_pointer") : NULL, //
        "scene", 0, "scenes", "nodes", root, "nodes", nodes,                                     //
        "cameras", json_of_lens(&flight->first),                                                 //
        "animations", "name", "flight", "samplers", keys->samplers, "channels", keys->channels,  //
        "accessors", keys->accessors, "bufferViews", keys->views,                                //
        "buffers", "byteLength", (json_int_t)arrlenu(keys->bytes));
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

bool flight_save(const Flight *flight, const Scene *scene, const char *path, Error *error)
{
    if (count_of(flight->times) < 2)
        return failure(error, "the flight is too short to save");
    if (!output_check_kind(path, OUTPUT_FLIGHT, error))
        return false;
    Keys keys = pack_keys(flight);
    char *text = describe(flight, scene, &keys);
    if (!text) {
        arrfree(keys.bytes);
        return failure(error, "the flight's camera is not finite");
    }
    const uint32_t text_size = (uint32_t)(strlen(text) + 3) / 4 * 4, size = count_of(keys.bytes);
    enum { GLTF = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x4e4942 };
    uint32_t head[5] = {GLTF, 2, 0, text_size, JSON_CHUNK};
    const uint32_t middle[2] = {size, BINARY_CHUNK};
    const uint32_t total = head[2] = (uint32_t)(sizeof head + sizeof middle) + text_size + size;

    char *file = allocate(total, 1);
    memcpy(file, head, sizeof head);
    snprintf(file + sizeof head, text_size + 1, "%-*s", (int)text_size, text);
    memcpy(file + sizeof head + text_size, middle, sizeof middle);
    memcpy(file + total - size, keys.bytes, size);
    const bool ok = os_write_file(path, file, total, error);
    free(file);
    free(text);
    arrfree(keys.bytes);
    return ok;
}
