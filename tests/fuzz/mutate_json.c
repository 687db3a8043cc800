// Nearly every change to the bytes of JSON breaks its syntax, and tests only jansson. So most
// mutations change the tree instead: a number, a member, or a branch copied from elsewhere.
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned int seed);

// Members and values that the seeds have few of, or none.
static const char spare_parts[] =
    "{\"mode\": 6, \"byteStride\": 16, \"byteOffset\": 4, \"normalized\": true, \"scene\": 0,"
    " \"skin\": 0, \"mesh\": 0, \"material\": 0, \"camera\": 0, \"children\": [0],"
    " \"weights\": [1, 0], \"targets\": [{\"POSITION\": 0, \"NORMAL\": 0}],"
    " \"scale\": [0, -1, 1e38], \"rotation\": [0, 0, 0, 0], \"NORMAL\": 0, \"COLOR_0\": 0,"
    " \"TEXCOORD_1\": 2, \"JOINTS_1\": 4, \"WEIGHTS_1\": 5, \"interpolation\": \"CUBICSPLINE\","
    " \"path\": \"scale\", \"type\": \"MAT4\", \"filter\": \"QUATERNION\", \"uri\": \"x\","
    " \"TANGENT\": 0, \"aspectRatio\": 2, \"translation\": [4200000.5, 1e7, 0],"
    " \"matrix\": [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1],"
    " \"pointer\": \"/nodes/0/weights\","
    " \"minVersion\": \"2.0\", \"extensions\": {"
    "  \"KHR_materials_unlit\": {}, \"KHR_materials_pbrSpecularGlossiness\": {},"
    "  \"KHR_texture_basisu\": {\"source\": 0},"
    "  \"EXT_mesh_gpu_instancing\": {\"attributes\": {\"SCALE\": 0}}},"
    " \"extras\": [\"INDICES\", \"STEP\", \"SCALAR\", \"VEC2\", \"VEC3\", \"VEC4\", null, -1, 0.5,"
    "  255, 65536, 2147483647, 4294967295, 4294967296, 9e15, 3e38, 1e-40, 5120, 5121, 5122, 5123,"
    "  5125, 5126]}";

typedef struct {
    json_t *parent, *value;
    const char *key; // or NULL, in an array
    size_t index;
} Place;

static void list_places(json_t *parent, Place **places)
{
    for (size_t i = 0; i < json_array_size(parent); i++) {
        arrput(*places, ((Place){parent, json_array_get(parent, i), NULL, i}));
        list_places(json_array_get(parent, i), places);
    }
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        arrput(*places, ((Place){parent, json_object_iter_value(at), json_object_iter_key(at), 0}));
        list_places(json_object_iter_value(at), places);
    }
}

static Place any_place(json_t *root, Random *random)
{
    Place *places = NULL;
    list_places(root, &places);
    const Place place = places ? places[random_below(random, count_of(places))] : (Place){0};
    arrfree(places);
    return place;
}

static void replace(Place place, json_t *value)
{
    if (place.key)
        json_object_set_new(place.parent, place.key, value);
    else
        json_array_set_new(place.parent, place.index, value);
}

static void mutate_tree(json_t *root, Random *random)
{
    json_t *spares = json_loads(spare_parts, 0, NULL);
    const Place place = any_place(root, random);
    const Place donor = any_place(random_below(random, 2) ? root : spares, random);
    const uint32_t way = random_below(random, 4);
    if (way == 0 && json_is_number(place.value))
        replace(place, json_real(json_number_value(place.value) + random_below(random, 5) - 2));
    else if (way == 1 && place.key)
        json_object_del(place.parent, place.key);
    else if (way == 2)
        replace(place, json_deep_copy(donor.value));
    else if (place.key && donor.key)
        json_object_set_new(place.parent, donor.key, json_deep_copy(donor.value));
    else
        json_array_append_new(place.parent, json_deep_copy(place.value));
    json_decref(spares);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned int seed)
{
    Random random = {seed};
    const uint8_t *zero = memchr(data, 0, size);
    const size_t length = zero ? (size_t)(zero - data) : size, rest = size - length;
    const uint32_t way = random_below(&random, 8);
    if (way < 2 && rest > 1 && size <= capacity) // the binary chunk alone
        return length + 1 + LLVMFuzzerMutate(data + length + 1, rest - 1, capacity - length - 1);
    json_t *root = way > 2 ? json_loadb((const char *)data, length, 0, NULL) : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, capacity);

    mutate_tree(root, &random);
    const size_t new_length = json_dumpb(root, NULL, 0, JSON_COMPACT);
    if (new_length + rest <= capacity) {
        memmove(data + new_length, data + length, rest);
        json_dumpb(root, (char *)data, new_length, JSON_COMPACT);
        size = new_length + rest;
    }
    json_decref(root);
    return size;
}
