#include "app/lab/sheet.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/os.h"

enum { LARGEST_TEXT = 1 << 20 };

static const char SPACES[] = " \t";

char *text_read(const char *folder, const char *name, Error *error)
{
    char *path = format_text("%s/%s", folder, name), *text = NULL;
    Bytes bytes = {0};
    if (os_read_file(path, LARGEST_TEXT, &bytes, error)) {
        const char *start = (const char *)bytes.data;
        if (strlen(start) == bytes.size)
            text = format_text("%s", start + (strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
        else
            error_set(error, "%s is not UTF-8 text; save it as UTF-8, not UTF-16", path);
    }
    free(bytes.data);
    free(path);
    return text;
}

// What follows "name =" on this line, or NULL.
static const char *value_on(const char *line, const char *name)
{
    line += strspn(line, SPACES);
    if (strncmp(line, name, strlen(name)) != 0)
        return NULL;
    line += strlen(name);
    line += strspn(line, SPACES);
    return *line == '=' ? line + 1 + strspn(line + 1, SPACES) : NULL;
}

bool sheet_number(const char *sheet, const char *name, double *number, Error *error)
{
    const char *value = NULL;
    for (const char *line = sheet; *line; line += strspn(line, "\r\n")) {
        const char *found = value_on(line, name);
        if (found && value)
            return failure(error, "%s is answered twice", name);
        value = found ? found : value;
        line += strcspn(line, "\r\n");
    }
    if (!value)
        return failure(error, "the line \"%s =\" is missing", name);
    const size_t length = strcspn(value, "#\r\n");
    if (length == 0)
        return failure(error, "%s has no answer yet", name);
    char *end;
    *number = strtod(value, &end);
    if (end + strspn(end, SPACES) != value + length || !isfinite(*number))
        return failure(error, "%s = %.*s: write one number, such as 1234.5, with no unit or comma",
                       name, (int)length, value);
    return true;
}

bool sheet_measure(const char *sheet, const char *name, double *number, Error *error)
{
    return sheet_number(sheet, name, number, error) &&
           (*number > 0 || failure(error, "%s = %g: a measurement is more than 0", name, *number));
}
