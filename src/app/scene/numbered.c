#include "app/scene/numbered.h"

#include <string.h>

#include "base/memory.h"
#include "base/os.h"

typedef struct {
    int folder, before; // the lengths of what precedes the file's own name, and the number
    int digits;
    const char *after; // NULL if there is no number
} Form;

static Form form_of(const char *name)
{
    Form form = {.folder = (int)(os_last_part(name) - name)};
    for (int i = form.folder; name[i] && !form.after; i++) {
        const char *at = name + i;
        if (strncmp(at, "%d", 2) == 0)
            form = (Form){form.folder, i, 1, at + 2};
        else if (strncmp(at, "%0", 2) == 0 && at[2] > '0' && at[2] <= '9' && at[3] == 'd')
            form = (Form){form.folder, i, at[2] - '0', at + 4};
    }
    return form;
}

bool name_is_numbered(const char *name)
{
    return form_of(name).after;
}

char *numbered_name(const char *name, uint32_t number)
{
    const Form form = form_of(name);
    return form.after
               ? format_text("%.*s%0*u%s", form.before, name, form.digits, number, form.after)
               : format_text("%s", name);
}

char **numbered_files(const char *name)
{
    const Form form = form_of(name);
    char **files = NULL;
    if (!form.after) {
        arrput(files, format_text("%s", name));
        return files;
    }
    char *folder = format_text("%.*s.", form.folder, name);
    char **present = os_list_folder(folder);
    const size_t start = (size_t)(form.before - form.folder), end = strlen(form.after);
    for (uint32_t i = 0; i < count_of(present); i++) {
        const size_t length = strlen(present[i]);
        if (length <= start + end ||
            strspn(present[i] + start, "0123456789") < length - start - end)
            continue;
        present[i][length - end] = 0;
        // Made anew, since the file system may match names in either case.
        char *file = numbered_name(name, (uint32_t)strtoul(present[i] + start, NULL, 10));
        if (os_is_file(file) || os_is_folder(file))
            arrput(files, file);
        else
            free(file);
    }
    texts_free(present);
    free(folder);
    return files;
}
