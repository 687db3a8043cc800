#include "support/random_edits.h"

#include <string.h>

enum { MOST_MOVES = 200, PLANNED = 1 }; // an id for what record_build will add

static OdMeshDesc mesh_of(uint32_t index, uint32_t seed)
{
    return host_ball(index == 1 ? 20 + seed % 20 : 2 + seed % 6, seed, index == BENDING_MESH);
}

static OdTextureDesc texture_of(uint32_t seed)
{
    static uint8_t pixels[16 * 16 * 4];
    Random random = {seed};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)random_below(&random, 256);
    return (OdTextureDesc){8u << seed % 2, 8u << seed % 2, .pixels = pixels};
}

static uint32_t texture_in(uint32_t material_seed)
{
    return material_seed % (2 * RECORD_TEXTURES); // half of them have none
}

static OdMaterialDesc material_of(const Record *record, uint32_t seed)
{
    Random random = {seed};
    OdMaterialDesc desc = od_material_defaults();
    for (int i = 0; i < 4; i++)
        desc.base_color[i] = random_between(&random, 0.6f, 1);
    desc.double_sided = random_below(&random, 3) == 0;
    desc.alpha_mode = random_below(&random, 2) ? OD_ALPHA_OPAQUE : random_below(&random, 3);
    if (texture_in(seed) < RECORD_TEXTURES)
        desc.maps[OD_MAP_BASE_COLOR].texture.id = record->textures[texture_in(seed)].id;
    return desc;
}

static OdLightDesc light_of(uint32_t seed)
{
    Random random = {seed};
    return (OdLightDesc){
        .position = {random_between(&random, -9, 9), random_between(&random, -9, 9), 9},
        .intensity = {90, 20, 5},
        .range = 12};
}

// Most are near the origin, some jump far away, and some are mirrored.
static OdTransform place_of(uint32_t seed)
{
    Random random = {seed};
    const float reach = seed % 8 == 0 ? 300 : 25;
    OdTransform transform = host_place(0, 0, 0, random_between(&random, 0.3f, 2));
    for (int axis = 0; axis < 3; axis++)
        transform.rows[axis][3] = random_between(&random, -reach, reach);
    transform.rows[0][1] = random_between(&random, -0.5f, 0.5f);
    transform.rows[2][2] *= seed % 7 == 0 ? -1.0f : 1.0f;
    return transform;
}

static OdObjectDesc object_of(const Record *record, const RecordedObject *object)
{
    return (OdObjectDesc){{record->meshes[object->mesh].id},
                          {record->materials[object->material].id},
                          place_of(object->place_seed),
                          object->material % 2};
}

static OdResult pose(OdWorld *world, const RecordedObject *object)
{
    Random random = {object->pose_seed};
    const OdTransform joints[] = {host_place(0, 0, 0, 1),
                                  host_place(random_between(&random, -4, 4), 1, 0, 0.7f)};
    return od_object_pose(world, object->handle, joints, &(float){random_between(&random, 0, 2)});
}

Record record_start(uint32_t objects)
{
    Record record = {0};
    for (uint32_t i = 0; i < RECORD_MESHES; i++)
        record.meshes[i] = (Recorded){PLANNED, i};
    for (uint32_t i = 0; i < RECORD_TEXTURES; i++)
        record.textures[i] = (Recorded){PLANNED, i};
    for (uint32_t i = 0; i < RECORD_MATERIALS; i++)
        record.materials[i] = (Recorded){PLANNED, i};
    for (uint32_t i = 0; i < objects; i++)
        record.objects[i] =
            (RecordedObject){{PLANNED}, i % RECORD_MESHES, i % RECORD_MATERIALS, .place_seed = i};
    return record;
}

typedef enum { MESH, TEXTURE, MATERIAL, LIGHT, KINDS } Kind;

static const uint32_t COUNTS[KINDS] = {RECORD_MESHES, RECORD_TEXTURES, RECORD_MATERIALS,
                                       RECORD_LIGHTS};

static Recorded *recorded(Record *record, Kind kind, uint32_t index)
{
    Recorded *const all[KINDS] = {record->meshes, record->textures, record->materials,
                                  record->lights};
    return &all[kind][index];
}

// Adds it if `id` is 0, or else updates it. Returns its id, or 0 on failure.
static uint64_t put(const Record *record, OdWorld *world, Kind kind, uint32_t index, uint64_t id,
                    uint32_t seed)
{
    if (kind == MESH) {
        const OdMeshDesc desc = mesh_of(index, seed);
        return !id                                          ? od_mesh_add(world, &desc).id
               : od_mesh_update(world, (OdMesh){id}, &desc) ? 0
                                                            : id;
    }
    if (kind == TEXTURE) {
        const OdTextureDesc desc = texture_of(seed);
        return !id                                                ? od_texture_add(world, &desc).id
               : od_texture_update(world, (OdTexture){id}, &desc) ? 0
                                                                  : id;
    }
    if (kind == MATERIAL) {
        const OdMaterialDesc desc = material_of(record, seed);
        return !id ? od_material_add(world, &desc).id
               : od_material_update(world, (OdMaterial){id}, &desc) ? 0
                                                                    : id;
    }
    const OdLightDesc desc = light_of(seed);
    return !id                                            ? od_light_add(world, &desc).id
           : od_light_update(world, (OdLight){id}, &desc) ? 0
                                                          : id;
}

void record_build(Record *record, OdWorld *world)
{
    for (Kind kind = 0; kind < KINDS; kind++)
        for (uint32_t i = 0; i < COUNTS[kind]; i++) {
            Recorded *thing = recorded(record, kind, i);
            if (thing->id)
                thing->id = put(record, world, kind, i, 0, thing->seed);
        }
    RecordedObject *const first = record->objects, *const end = first + RECORD_OBJECTS;
    for (RecordedObject *object = first; object < end; object++) {
        const OdObjectDesc desc = object_of(record, object);
        object->handle =
            object->handle.id && !object->is_hidden ? od_object_add(world, &desc) : (OdObject){0};
    }
    for (const RecordedObject *object = first; object < end; object++)
        if (object->handle.id && object->pose_seed)
            assert_done(world, pose(world, object));
    assert_int_equal(od_last_error(world)->code, OD_OK);
}

static OdResult remove_one(OdWorld *world, Kind kind, uint64_t id)
{
    return kind == MESH       ? od_mesh_remove(world, (OdMesh){id})
           : kind == TEXTURE  ? od_texture_remove(world, (OdTexture){id})
           : kind == MATERIAL ? od_material_remove(world, (OdMaterial){id})
                              : od_light_remove(world, (OdLight){id});
}

static OdResult remove_object(OdWorld *world, RecordedObject *object)
{
    const OdResult result = od_object_remove(world, object->handle);
    if (result == OD_OK)
        *object = (RecordedObject){0};
    return result;
}

static OdResult edit_shared_thing(Record *record, OdWorld *world, Random *random, uint32_t seed)
{
    const Kind kind = random_below(random, KINDS);
    const uint32_t index = random_below(random, COUNTS[kind]);
    Recorded *thing = recorded(record, kind, index);
    if (kind == MATERIAL && texture_in(seed) < RECORD_TEXTURES &&
        !record->textures[texture_in(seed)].id)
        seed += RECORD_TEXTURES;
    if (!thing->id || random_below(random, 8) > 0) {
        const uint64_t id = put(record, world, kind, index, thing->id, seed);
        *thing = id ? (Recorded){id, seed} : *thing;
        return id ? OD_OK : od_last_error(world)->code;
    }
    OdResult result = OD_OK;
    for (uint32_t i = 0; result == OD_OK && i < RECORD_OBJECTS; i++) {
        RecordedObject *object = &record->objects[i];
        if (object->handle.id && ((kind == MESH && object->mesh == index) ||
                                  (kind == MATERIAL && object->material == index)))
            result = remove_object(world, object);
    }
    result = result ? result : remove_one(world, kind, thing->id);
    thing->id = result ? thing->id : 0;
    return kind == TEXTURE && result == OD_ERROR_IN_USE ? OD_OK : result;
}

// An object may come twice.
static OdResult move_many(Record *record, OdWorld *world, Random *random, uint32_t seed)
{
    OdObject handles[MOST_MOVES] = {{0}};
    OdTransform transforms[MOST_MOVES] = {0};
    RecordedObject *moved[MOST_MOVES];
    uint32_t count = 0;
    for (uint32_t tries = random_below(random, MOST_MOVES); tries > 0; tries--) {
        moved[count] = &record->objects[random_below(random, RECORD_OBJECTS)];
        handles[count] = moved[count]->handle;
        transforms[count] = place_of(seed + count);
        count += handles[count].id != 0;
    }
    const OdResult result = od_objects_move(world, handles, transforms, count);
    for (uint32_t i = 0; result == OD_OK && i < count; i++)
        moved[i]->place_seed = seed + i;
    return result;
}

static OdResult put_object(const Record *record, OdWorld *world, RecordedObject *object,
                           uint32_t seed)
{
    const uint32_t mesh = seed % RECORD_MESHES, material = seed / RECORD_MESHES % RECORD_MATERIALS;
    if (!record->meshes[mesh].id || !record->materials[material].id)
        return OD_OK;
    *object = (RecordedObject){
        object->handle,   mesh, material, seed, mesh == object->mesh ? object->pose_seed : 0,
        object->is_hidden};
    const OdObjectDesc desc = object_of(record, object);
    if (object->handle.id)
        return od_object_update(world, object->handle, &desc);
    object->handle = od_object_add(world, &desc);
    return object->handle.id ? OD_OK : od_last_error(world)->code;
}

OdResult random_edit(Record *record, OdWorld *world, Random *random)
{
    const uint32_t choice = random_below(random, 20), seed = 1 + random_below(random, 1u << 30);
    if (choice < 2)
        return choice == 0 ? edit_shared_thing(record, world, random, seed)
                           : move_many(record, world, random, seed);
    RecordedObject *object = &record->objects[random_below(random, RECORD_OBJECTS)],
                   after = *object;
    OdResult result;
    if (!object->handle.id || choice < 6) {
        result = put_object(record, world, &after, seed);
    } else if (choice < 10) {
        result = remove_object(world, &after);
    } else if (choice < 13) {
        after.is_hidden = seed % 3 == 0;
        result = od_object_hide(world, object->handle, after.is_hidden);
    } else if (object->mesh == BENDING_MESH) {
        after.pose_seed = seed;
        result = pose(world, &after);
    } else {
        const OdTransform transform = place_of(after.place_seed = seed);
        result = od_object_move(world, object->handle, &transform);
    }
    *object = result == OD_OK ? after : *object;
    return result;
}
