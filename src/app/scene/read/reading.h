// One file being read: the scene so far, what it has cost, and what there is to say about it.
//
// The first refusal sticks and later ones are dropped, so a parser may read a whole record and
// look at `failed` once, before it trusts what it read.
#pragma once

#include "app/scene/read/held.h"
#include "app/scene/read/limits.h"
#include "app/scene/read/read.h"
#include "app/scene/read/resolve.h"
#include "base/os.h"

#define NONE UINT32_MAX // for an index

// An image that a material uses, still undecoded: a file or bytes.
typedef struct {
    char *name;  // for messages
    char *path;  // or NULL
    Bytes bytes; // owned
} ImageSource;

typedef struct {
    const char *path;
    ReadOptions options;
    Resolver *resolver;
    Held *held; // what reading_load has read
    Scene scene;
    ImageSource *images; // what Map.image counts until images_decode
    struct {
        char *key;
        uint32_t value;
    } * image_of_path;
    struct Derivation *derivations; // for images_derive
    char **warnings;                // shown only if the file opens, so that a refusal is one line
    uint64_t bytes_read, bytes_unpacked, vertices, triangles;
    bool failed;
    Error error;
} Reading;

Reading reading_start(const char *path, const ReadOptions *options);
void reading_free(Reading *reading);

void reading_fail(Reading *reading, const char *format, ...) PRINTF_LIKE(2);
#define refuse(...) (reading_fail(__VA_ARGS__), false)

// Takes the text, which comes from format_text.
void reading_warn(Reading *reading, char *text);

// Tells the caller of a file that belongs to the scene. reading_load does so itself.
void reading_note_file(const Reading *reading, const char *path);

// Each counts something against the limits, before it is allocated. A zero byte follows a file
// unless it `is_binary`.
bool reading_load(Reading *reading, const char *path, bool is_binary, Bytes *bytes, Error *error);
bool reading_reserve(Reading *reading, uint64_t count, uint64_t size);
bool reading_reserve_mesh(Reading *reading, uint64_t vertices, uint64_t triangles);
bool reading_check_objects(Reading *reading, uint64_t count);

// Whether the file's name ends in `extension`, in either case.
bool reading_is(const Reading *reading, const char *extension);

// How many bytes at the start are a UTF-8 byte-order mark.
size_t byte_order_mark_size(const uint8_t *text, size_t size);

// Where a file that this one names is, by the rules in resolve.h. The caller frees it.
char *reading_resolve(const Reading *reading, const char *name);

// An index in `images`; a path that comes again gets the same one.
uint32_t reading_image_file(Reading *reading, const char *path);
uint32_t reading_image_bytes(Reading *reading, const char *name, const void *data, size_t size);

// An array of `count` indices, all NONE. The caller frees it.
uint32_t *indices_unset(size_t count);
