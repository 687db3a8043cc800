#include "app/scene/read/resolve.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/os.h"

enum { LONGEST_PATH = 4096, LONGEST_ENDING = 16 }; // in bytes, and in parts

struct Resolver {
    // From a folder and a folded name to the name as it is spelled there. A folder that has been
    // listed is a key too, with no value.
    struct {
        char *key, *value;
    } * spellings;
};

Resolver *resolver_create(void)
{
    Resolver *resolver = allocate(1, sizeof *resolver);
    sh_new_strdup(resolver->spellings);
    return resolver;
}

void resolver_destroy(Resolver *resolver)
{
    for (size_t i = 0; i < shlenu(resolver->spellings); i++)
        free(resolver->spellings[i].value);
    shfree(resolver->spellings);
    free(resolver);
}

const char *path_last_part(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

// Of Unicode's Latin, Greek and Cyrillic letters. towlower would depend on the user's locale.
static uint32_t lower_case(uint32_t letter)
{
    static const struct {
        uint16_t first, last, step, shift;
    } CAPITALS[] = {{0x41, 0x5a, 1, 32},  {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},
                    {0x100, 0x136, 2, 1}, {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},
                    {0x179, 0x17d, 2, 1}, {0x391, 0x3ab, 1, 32}, {0x400, 0x40f, 1, 80},
                    {0x410, 0x42f, 1, 32}};
    for (size_t i = 0; i < LENGTH(CAPITALS); i++)
        if (letter >= CAPITALS[i].first && letter <= CAPITALS[i].last &&
            (letter - CAPITALS[i].first) % CAPITALS[i].step == 0)
            return letter + CAPITALS[i].shift;
    return letter;
}

// The folder, then the name in a form that is only for comparing. A byte that does not start a
// two-byte UTF-8 letter is read as Latin-1, in which older Windows programs write names.
static char *folded_key(const char *folder, const char *name)
{
    const size_t start = strlen(folder);
    char *key = memcpy(allocate(start + 2 * strlen(name) + 1, 1), folder, start + 1);
    char *end = key + start;
    for (const uint8_t *c = (const uint8_t *)name; *c; c++) {
        uint32_t letter = *c;
        if (c[0] >> 5 == 6 && c[1] >> 6 == 2)
            letter = (letter & 31) << 6 | (*++c & 63);
        letter = lower_case(letter);
        *end++ = (char)(0xc0 | letter >> 6);
        *end++ = (char)(0x80 | (letter & 63));
    }
    return key;
}

static void list_once(Resolver *resolver, char *folder)
{
    if (shgeti(resolver->spellings, folder) >= 0)
        return;
    shput(resolver->spellings, folder, NULL);
    char **names = os_list_folder(folder[0] ? folder : ".");
    for (uint32_t i = 0; i < count_of(names); i++) {
        char *key = folded_key(folder, names[i]);
        if (shgeti(resolver->spellings, key) < 0)
            shput(resolver->spellings, key, names[i]);
        else
            free(names[i]);
        free(key);
    }
    arrfree(names);
}

// `folder` is empty or ends in a slash. NULL if it holds nothing by that name.
static char *enter(Resolver *resolver, char *folder, const char *name, bool is_last)
{
    const char *slash = is_last ? "" : "/";
    char *path = format_text("%s%s%s", folder, name, slash);
    if (is_last ? os_is_file(path) : os_is_folder(path))
        return path;
    free(path);
    list_once(resolver, folder);
    char *key = folded_key(folder, name);
    const char *spelling = shget(resolver->spellings, key);
    free(key);
    return spelling ? format_text("%s%s%s", folder, spelling, slash) : NULL;
}

static char *folder_of(const char *path)
{
    return format_text("%.*s", (int)(os_last_part(path) - path), path);
}

// The file at `name` from the folder that holds `beside`, or NULL.
static char *find_beside(Resolver *resolver, const char *beside, const char *name)
{
    char *path = folder_of(beside);
    while (path && *name) {
        const size_t length = strcspn(name, "/");
        char *part = format_text("%.*s", (int)length, name), *folder = path;
        name += length + strspn(name + length, "/");
        path = enter(resolver, folder, part, !*name);
        free(folder);
        free(part);
    }
    if (path && os_is_file(path))
        return path;
    free(path);
    return NULL;
}

static char *find_relative(Resolver *resolver, const FileName *file, const char *name)
{
    char *path = find_beside(resolver, file->beside[0], name);
    return path || !file->beside[1] ? path : find_beside(resolver, file->beside[1], name);
}

static char *find_by_ending(Resolver *resolver, const FileName *file, const char *name)
{
    const char *endings[LONGEST_ENDING];
    size_t count = 0;
    for (size_t i = strlen(name); i > 0 && count < LONGEST_ENDING; i--)
        if (name[i - 1] == '/' || name[i - 1] == ':')
            endings[count++] = name + i;
    char *path = NULL;
    while (count > 0 && !path)
        path = find_relative(resolver, file, endings[--count]);
    return path;
}

char *resolve_file(Resolver *resolver, FileName file)
{
    // Windows would log in to the host in //host/share, which a file must not be able to ask for.
    const size_t slashes = strspn(file.name, "/\\");
    char *name = format_text("%.*s", LONGEST_PATH, file.name + (slashes > 1 ? slashes - 1 : 0));
    for (char *c = name; *c; c++)
        if (*c == '\\')
            *c = '/';
    const bool absolute = name[0] == '/' || (isalpha((uint8_t)name[0]) && name[1] == ':');
    if (absolute && os_is_file(name))
        return name;

    char *path = absolute ? NULL : find_relative(resolver, &file, name);
    if (!path && (absolute || file.may_have_moved))
        path = find_by_ending(resolver, &file, name);
    if (!path) {
        char *folder = folder_of(absolute ? "" : file.beside[0]);
        path = format_text("%s%s", folder, name);
        free(folder);
    }
    free(name);
    return path;
}
