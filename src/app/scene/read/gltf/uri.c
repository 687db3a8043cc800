// glTF's two kinds of URI: data (RFC 2397) and a relative path (RFC 3986). Nothing is fetched.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "app/scene/read/gltf/document.h"

// A % without two hex digits stands for itself, as exporters that do not escape mean it to.
static Bytes unescape(const char *text)
{
    Bytes bytes = {allocate(strlen(text) + 1, 1), 0};
    while (*text) {
        if (text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            bytes.data[bytes.size++] = (uint8_t)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 3;
        } else {
            bytes.data[bytes.size++] = (uint8_t)*text++;
        }
    }
    return bytes;
}

static bool decode_base64_in_place(Bytes *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t value_of[256];
    memset(value_of, 0xff, sizeof value_of);
    for (uint8_t i = 0; i < 64; i++)
        value_of[(uint8_t)digits[i]] = i;

    uint32_t bits = 0, bit_count = 0;
    size_t size = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        const uint8_t digit = bytes->data[i];
        if (value_of[digit] == 0xff) {
            if (digit != '=' && !isspace(digit))
                return false;
            continue;
        }
        bits = bits << 6 | value_of[digit];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    bytes->size = size;
    return true;
}

static bool read_data(const char *uri, Bytes *bytes, Error *error)
{
    const char *comma = strchr(uri, ',');
    if (!comma)
        return failure(error, "its data URI has no comma");
    Bytes data = unescape(comma + 1);
    const bool base64 = comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
    if (base64 && !decode_base64_in_place(&data)) {
        free(data.data);
        return failure(error, "its data URI is not valid base64");
    }
    *bytes = data;
    return true;
}

// A single letter before a colon is a Windows drive.
static bool names_scheme_or_host(const char *uri)
{
    const char *end = uri;
    while (isalnum((uint8_t)*end) || *end == '+' || *end == '-' || *end == '.')
        end++;
    return (isalpha((uint8_t)uri[0]) && *end == ':' && end > uri + 1) || strncmp(uri, "//", 2) == 0;
}

bool gltf_read_uri(const Reading *reading, const char *uri, Bytes *bytes, char **path, Error *error)
{
    if (strncasecmp(uri, "data:", 5) == 0)
        return read_data(uri, bytes, error);
    if (strncasecmp(uri, "file:///", 8) == 0)
        uri += strlen("file://");
    const Bytes name = unescape(uri);
    const bool local = !names_scheme_or_host(uri) && strlen((char *)name.data) == name.size;
    if (local)
        *path = reading_resolve(reading, (char *)name.data);
    free(name.data);
    return local || failure(error, "%.200s is not the path of a local file", uri);
}
