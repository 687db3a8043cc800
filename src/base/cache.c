#include "base/cache.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <zstd.h>

#include "base/memory.h"

#ifndef BUILDER_HASH
#error "Define BUILDER_HASH as a string that changes when the code does. See tools/cache.mk."
#endif

#define SUFFIX ".onedraw"

enum {
    KEY_DIGITS = 32,
    BLOCK_BYTES = 4096,       // a file takes up whole blocks of the disk
    ABANDONED_SECONDS = 3600, // a draft that is this old was left by a killed run
    SPARE_BYTES = 256 << 20,  // of the disk, which is left for files that matter
    MOST_EXPANSION = 1 << 15, // of zstd's format
};

// The file is this, the compressed head and the tail.
typedef struct {
    Hash key;
    uint64_t head_bytes, packed_bytes, tail_bytes;
    Hash checksum; // of the fields above and the compressed head
} Header;

Hash cache_key_start(const char *kind)
{
    Hash key = hash_of(BUILDER_HASH, sizeof BUILDER_HASH);
    hash_add(&key, kind, strlen(kind));
    return key;
}

static char *path_of(const char *folder, Hash key)
{
    return format_text("%s/%016" PRIx64 "%016" PRIx64 SUFFIX, folder, key.high, key.low);
}

static Hash checksum_of(const Header *header, const void *packed)
{
    Hash checksum = hash_of(header, offsetof(Header, checksum));
    hash_add(&checksum, packed, header->packed_bytes);
    return checksum;
}

static bool write_entry(const char *path, const Header *header, const uint8_t *packed,
                        const uint8_t *tail)
{
    static atomic_uint drafts;
    char *draft = format_text("%s-%" PRIu32 "-%u", path, os_process_id(), drafts++);
    File *file = os_file_create(draft);
    bool ok = file && os_file_write(file, header, sizeof *header) &&
              os_file_write(file, packed, header->packed_bytes) &&
              os_file_write(file, tail, header->tail_bytes);
    ok = file && os_file_close(file) && ok && os_rename(draft, path);
    if (file && !ok)
        os_remove(draft);
    free(draft);
    return ok;
}

bool cache_put(const char *folder, Hash key, const uint8_t *head, const uint8_t *tail)
{
    if (!folder)
        return false;
    if (!os_is_folder(folder))
        os_make_folders(folder, &(Error){""});
    const size_t capacity = ZSTD_compressBound(arrlenu(head));
    uint8_t *packed = reallocate(NULL, capacity);
    Header header = {.key = key,
                     .head_bytes = arrlenu(head),
                     .packed_bytes = ZSTD_compress(packed, capacity, head, arrlenu(head), 1),
                     .tail_bytes = arrlenu(tail)};
    bool ok =
        !ZSTD_isError(header.packed_bytes) &&
        os_has_room(folder, sizeof header + header.packed_bytes + header.tail_bytes, SPARE_BYTES);
    if (ok) {
        header.checksum = checksum_of(&header, packed);
        char *path = path_of(folder, key);
        ok = write_entry(path, &header, packed, tail);
        free(path);
    }
    free(packed);
    return ok;
}

static bool read_head(Hash key, CacheEntry *entry)
{
    Header header;
    if (!os_file_read(entry->file, 0, &header, sizeof header) || !hash_equals(header.key, key))
        return false;
    const uint64_t rest = os_file_size(entry->file) - sizeof header;
    if (header.packed_bytes > rest || header.tail_bytes != rest - header.packed_bytes ||
        header.head_bytes / MOST_EXPANSION > header.packed_bytes)
        return false;
    entry->tail_offset = sizeof header + header.packed_bytes;
    entry->tail_bytes = header.tail_bytes;

    uint8_t *packed = reallocate(NULL, header.packed_bytes + 1);
    bool ok = os_file_read(entry->file, sizeof header, packed, header.packed_bytes) &&
              hash_equals(header.checksum, checksum_of(&header, packed));
    if (ok) {
        entry->head = (Bytes){allocate(header.head_bytes + 1, 1), header.head_bytes};
        ok = ZSTD_decompress(entry->head.data, entry->head.size, packed, header.packed_bytes) ==
             entry->head.size;
    }
    free(packed);
    return ok;
}

bool cache_get(const char *folder, Hash key, CacheEntry *entry)
{
    *entry = (CacheEntry){0};
    if (!folder)
        return false;
    char *path = path_of(folder, key);
    entry->file = os_file_open(path);
    const bool ok = entry->file && read_head(key, entry);
    if (ok)
        os_touch(path);
    else
        cache_entry_free(entry);
    free(path);
    return ok;
}

void cache_entry_free(CacheEntry *entry)
{
    free(entry->head.data);
    if (entry->file)
        os_file_close(entry->file);
    *entry = (CacheEntry){0};
}

typedef struct {
    char *path;
    FileFacts facts;
    bool is_draft;
} Listed;

static int compare_ages(const void *left, const void *right)
{
    const double a = ((const Listed *)left)->facts.age, b = ((const Listed *)right)->facts.age;
    return (a > b) - (a < b);
}

// The entries and drafts, newest first, as an stb_ds array.
static Listed *list_entries(const char *folder)
{
    char **names = os_list_folder(folder);
    Listed *entries = NULL;
    for (uint32_t i = 0; i < count_of(names); i++) {
        if (strspn(names[i], "0123456789abcdef") != KEY_DIGITS ||
            strncmp(names[i] + KEY_DIGITS, SUFFIX, strlen(SUFFIX)) != 0)
            continue;
        const char *ending = names[i] + KEY_DIGITS + strlen(SUFFIX);
        Listed entry = {format_text("%s/%s", folder, names[i]), .is_draft = *ending != '\0'};
        if (ending[strspn(ending, "-0123456789")] == '\0' &&
            os_file_facts(entry.path, &entry.facts))
            arrput(entries, entry);
        else
            free(entry.path);
    }
    texts_free(names);
    if (entries)
        qsort(entries, count_of(entries), sizeof *entries, compare_ages);
    return entries;
}

void cache_trim(const char *folder, uint64_t limit_bytes)
{
    Listed *entries = folder ? list_entries(folder) : NULL;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count_of(entries); i++) {
        const FileFacts facts = entries[i].facts;
        const uint64_t bytes = (facts.bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
        // What could never stay does not push out the others.
        const bool is_useless =
            bytes > limit_bytes || (entries[i].is_draft && facts.age > ABANDONED_SECONDS);
        total += is_useless ? 0 : bytes;
        if (is_useless || total > limit_bytes)
            os_remove(entries[i].path);
        free(entries[i].path);
    }
    arrfree(entries);
}
