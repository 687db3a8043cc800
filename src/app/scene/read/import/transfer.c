// One list of what a reading holds serves both directions, so they cannot disagree.
#include <string.h>

#include "app/scene/read/import/steps.h"
#include "app/scene/read/phong/derive.h"

typedef struct {
    FILE *stream; // when sending
    Bytes rest;   // when receiving
    bool cut_short;
} Transfer;

static void transfer_bytes(Transfer *transfer, void *data, size_t size)
{
    if (!data)
        return;
    if (transfer->stream) {
        fwrite(data, 1, size, transfer->stream);
    } else if (transfer->cut_short || size > transfer->rest.size) {
        transfer->cut_short = true;
        memset(data, 0, size);
    } else {
        memcpy(data, transfer->rest.data, size);
        transfer->rest = (Bytes){transfer->rest.data + size, transfer->rest.size - size};
    }
}

#define TRANSFER(transfer, value) transfer_bytes(transfer, &(value), sizeof(value))

static size_t transfer_size(Transfer *transfer, size_t size)
{
    TRANSFER(transfer, size);
    return size;
}

// Sends an stb_ds array, or returns a new one. Pointers in the elements are the sender's until they
// are transferred in turn.
static void *transfer_array(Transfer *transfer, void *array, size_t element_size)
{
    const size_t count = transfer_size(transfer, transfer->stream ? arrlenu(array) : 0);
    if (!transfer->stream) {
        array = count > 0 ? stbds_arrgrowf(NULL, element_size, 0, count) : NULL;
        if (array)
            stbds_header(array)->length = count;
    }
    transfer_bytes(transfer, array, count * element_size);
    return array;
}

#define TRANSFER_ARRAY(transfer, array) (array) = transfer_array(transfer, array, sizeof *(array))

// The same for a block from malloc, which may be NULL.
static void *transfer_block(Transfer *transfer, void *block, size_t size)
{
    if (!transfer->stream && block)
        block = allocate(size + 1, 1);
    transfer_bytes(transfer, block, size);
    return block;
}

static char *transfer_text(Transfer *transfer, char *text)
{
    const size_t length = transfer_size(transfer, transfer->stream && text ? strlen(text) : 0);
    return transfer_block(transfer, text, length);
}

static void transfer_scene(Transfer *transfer, Scene *scene)
{
    TRANSFER_ARRAY(transfer, scene->meshes);
    for (uint32_t i = 0; i < count_of(scene->meshes); i++) {
        TRANSFER_ARRAY(transfer, scene->meshes[i].vertices);
        TRANSFER_ARRAY(transfer, scene->meshes[i].indices);
        TRANSFER_ARRAY(transfer, scene->meshes[i].skin);
        TRANSFER_ARRAY(transfer, scene->meshes[i].deltas);
    }
    TRANSFER_ARRAY(transfer, scene->clips);
    TRANSFER_ARRAY(transfer, scene->animation.keys);
    TRANSFER_ARRAY(transfer, scene->animation.nodes);
    TRANSFER_ARRAY(transfer, scene->animation.joints);
    TRANSFER_ARRAY(transfer, scene->animation.weights);
    TRANSFER(transfer, scene->animation.has_rest_pose);
    TRANSFER(transfer, scene->origin);
    TRANSFER_ARRAY(transfer, scene->materials);
    TRANSFER_ARRAY(transfer, scene->objects);
    TRANSFER_ARRAY(transfer, scene->movers);
    TRANSFER(transfer, scene->skipped_objects);
    TRANSFER_ARRAY(transfer, scene->names.text);
    TRANSFER_ARRAY(transfer, scene->names.runs);
    TRANSFER_ARRAY(transfer, scene->names.meshes);
    TRANSFER_ARRAY(transfer, scene->names.materials);
}

static void transfer_reading(Transfer *transfer, Reading *reading)
{
    transfer_scene(transfer, &reading->scene);
    TRANSFER_ARRAY(transfer, reading->images);
    for (uint32_t i = 0; i < count_of(reading->images); i++) {
        ImageSource *image = &reading->images[i];
        image->name = transfer_text(transfer, image->name);
        image->path = transfer_text(transfer, image->path);
        image->bytes.data = transfer_block(transfer, image->bytes.data, image->bytes.size);
    }
    TRANSFER_ARRAY(transfer, reading->derivations);
    TRANSFER_ARRAY(transfer, reading->warnings);
    for (uint32_t i = 0; i < count_of(reading->warnings); i++)
        reading->warnings[i] = transfer_text(transfer, reading->warnings[i]);
    TRANSFER(transfer, reading->error);
    TRANSFER(transfer, reading->failed);
}

void transfer_send(Reading *reading, FILE *stream)
{
    transfer_reading(&(Transfer){.stream = stream}, reading);
}

bool transfer_receive(Reading *reading, Bytes bytes)
{
    Transfer transfer = {.rest = bytes};
    transfer_reading(&transfer, reading);
    return !transfer.cut_short;
}
