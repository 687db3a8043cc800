#include "lib/scene/names.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

void names_free(Names *names)
{
    arrfree(names->text);
    arrfree(names->runs);
    arrfree(names->meshes);
    arrfree(names->materials);
}

Name names_add(Names *names, const char *text, size_t length)
{
    const size_t longest = 3 * length + 2; // if every byte is replaced
    if (length == 0 || arrlenu(names->text) + longest > UINT32_MAX)
        return NO_NAME;
    if (!names->text)
        arrput(names->text, '\0');
    const Name name = count_of(names->text);
    for (const char *end = text + length; text < end;) {
        const uint32_t character = utf8_next(&text, end);
        char bytes[UTF8_MOST_BYTES];
        const uint32_t size = utf8_encode(character ? character : REPLACEMENT_CHARACTER, bytes);
        memcpy(arraddnptr(names->text, size), bytes, size);
    }
    arrput(names->text, '\0');
    return name;
}

Name names_add_text(Names *names, const char *text)
{
    return names_add(names, text, strlen(text));
}

static void set_name(Name **list, uint32_t index, Name name)
{
    while (count_of(*list) <= index)
        arrput(*list, NO_NAME);
    (*list)[index] = name;
}

static Name get_name(const Name *list, uint32_t index)
{
    return index < count_of(list) ? list[index] : NO_NAME;
}

void name_mesh(Names *names, uint32_t mesh, Name name)
{
    set_name(&names->meshes, mesh, name);
}

void name_material(Names *names, uint32_t material, Name name)
{
    set_name(&names->materials, material, name);
}

const char *name_text(const Names *names, Name name)
{
    return name == NO_NAME ? "" : &names->text[name];
}

const char *mesh_name(const Names *names, uint32_t mesh)
{
    return name_text(names, get_name(names->meshes, mesh));
}

const char *material_name(const Names *names, uint32_t material)
{
    return name_text(names, get_name(names->materials, material));
}

NamedRun object_names(const Names *names, uint32_t object, uint32_t mesh)
{
    const uint32_t original = names->period ? object % names->period : object;
    uint32_t low = 0, high = count_of(names->runs); // the first run past it is between these
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (names->runs[middle].first_object <= original)
            low = middle + 1;
        else
            high = middle;
    }
    const Name of_mesh = get_name(names->meshes, mesh);
    return low > 0 ? names->runs[low - 1] : (NamedRun){0, of_mesh, of_mesh};
}
