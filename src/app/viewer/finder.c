#include "app/viewer/finder.h"

#include <ctype.h>
#include <string.h>

#include "app/inspect/explanation.h"
#include "base/os.h"
#include "base/utf8.h"

enum { OBJECTS_BETWEEN_CLOCKS = 1024 };

static void start_again(Finder *finder)
{
    arrfree(finder->found);
    hmfree(finder->verdicts);
    finder->current = finder->next_object = 0;
    finder->is_done = false;
}

void finder_free(Finder *finder)
{
    start_again(finder);
    *finder = (Finder){0};
}

void finder_type(Finder *finder, uint32_t character)
{
    const size_t length = strlen(finder->text);
    if (length + UTF8_MOST_BYTES >= sizeof finder->text)
        return;
    finder->text[length + utf8_encode(character, &finder->text[length])] = '\0';
    start_again(finder);
}

void finder_erase(Finder *finder)
{
    size_t length = strlen(finder->text);
    while (length > 0 && (finder->text[--length] & 0xc0) == 0x80)
        continue;
    finder->text[length] = '\0';
    start_again(finder);
}

static bool starts_with(const char *text, const char *start)
{
    for (; *start; start++, text++)
        if (tolower((uint8_t)*text) != tolower((uint8_t)*start))
            return false;
    return true;
}

static bool matches(Finder *finder, const char *name)
{
    const ptrdiff_t known = hmgeti(finder->verdicts, name);
    if (known >= 0)
        return finder->verdicts[known].value;
    const char *at = name;
    while (*at && !starts_with(at, finder->text))
        at++;
    hmput(finder->verdicts, name, *at != '\0');
    return *at != '\0';
}

void finder_search(Finder *finder, const LoadedScene *loaded, double seconds)
{
    const uint32_t count = finder->text[0] ? count_of(loaded->world.objects.entries) : 0;
    const double until = os_seconds() + seconds;
    while (finder->next_object < count) {
        const uint32_t object = finder->next_object++;
        const ObjectNames names = names_at_slot(loaded, slot_of_object(loaded, object));
        if (matches(finder, names.name) || matches(finder, names.mesh) ||
            matches(finder, names.material))
            arrput(finder->found, object);
        if (finder->next_object % OBJECTS_BETWEEN_CLOCKS == 0 && os_seconds() > until)
            break;
    }
    finder->is_done = finder->next_object == count;
}
