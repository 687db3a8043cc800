#include "app/lab/starter.h"

#include <ctype.h>
#include <string.h>

#include "base/embedded.h"

const char *solution_text(const LabFile *file)
{
    char *path =
        file->origin ? format_text("%s", file->origin) : format_text("glsl/%s", file->path);
    const char *text = embedded_find(path)->data;
    free(path);
    return text;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// A definition starts in the first column, and its braces stand there too.
static const char *find_body(const char *text, const char *name)
{
    const char *line = text;
    while (!isalpha((unsigned char)*line) || strstr(line, name) >= next_line(line))
        line = next_line(line);
    return strstr(line, "\n{\n") + 3;
}

char *solution_with_body(const LabFile *file, const char *body)
{
    const char *text = solution_text(file), *start = find_body(text, file->function);
    return format_text("%.*s%s%s", (int)(start - text), text, body, strstr(start, "\n}") + 1);
}

static char *without_body(const LabFile *file)
{
    char *body = format_text("    // Your code goes here.\n%s%s%s", *file->stub ? "    " : "",
                             file->stub, *file->stub ? "\n" : "");
    char *text = solution_with_body(file, body);
    free(body);
    return text;
}

// How much of a line the starter keeps, and what it puts after that.
static size_t kept_part(Blank blank, const char *line, const char **ending)
{
    const size_t length = strcspn(line, "\n"), name = strcspn(line, "=\n");
    *ending = "\n";
    if (blank == BLANK_DEFINES && strncmp(line, "#define ", 8) == 0) {
        *ending = " 0\n";
        return 8 + strcspn(line + 8, " ");
    }
    if (blank == BLANK_DEFINES || line[0] == '#' || length == 0)
        return length;
    *ending = name < length ? "= \n" : ""; // else it is a line of a model answer
    return name < length ? name : 0;
}

char *starter_text(const LabFile *file)
{
    if (file->blank == BLANK_BODY)
        return without_body(file);
    char *text = format_text("%s", "");
    for (const char *line = solution_text(file); *line; line = next_line(line)) {
        const char *ending;
        const size_t kept = kept_part(file->blank, line, &ending);
        char *longer = format_text("%s%.*s%s", text, (int)kept, line, ending);
        free(text);
        text = longer;
    }
    return text;
}
