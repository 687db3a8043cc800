#include "lib/gpu/source.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/os.h"

enum { LARGEST_SHADER_FILE = 1 << 20 };

static bool is_listed(const char *const *paths, const char *path)
{
    while (*paths && strcmp(*paths, path) != 0)
        paths++;
    return *paths != NULL;
}

char *source_file_on_disk(const ShaderPlaces *places, const char *path)
{
    if (places->only_paths && !is_listed(places->only_paths, path))
        return NULL;
    char *file = places->folder ? format_text("%s/%s", places->folder, path) : NULL;
    if (file && os_is_file(file))
        return file;
    free(file);
    return NULL;
}

static bool load(Source *source, const ShaderPlaces *places, const char *path, char **text,
                 Error *error)
{
    char *file = source_file_on_disk(places, path);
    arrput(source->paths, format_text("%s", path));
    arrput(source->names, file ? file : format_text("glsl/%s", path));
    if (file) {
        Bytes bytes;
        if (!os_read_file(file, LARGEST_SHADER_FILE, &bytes, error))
            return false;
        const char *read = (const char *)bytes.data;
        const bool is_text = strlen(read) == bytes.size;
        if (is_text)
            *text = places->rewrite ? places->rewrite(read) : format_text("%s", read);
        free(bytes.data);
        return is_text ||
               failure(error, "%s is not UTF-8 text; save it as UTF-8, not UTF-16", file);
    }
    const EmbeddedFile *embedded = embedded_find(arrlast(source->names));
    if (!embedded)
        return failure(error, "there is no shader file \"%s\"", path);
    *text = format_text("%s", embedded->data);
    return true;
}

static void add_line(Source *source, const char *line, size_t length, SourceLine origin)
{
    char *end = arraddnptr(source->text, length + 1);
    memcpy(end, line, length);
    end[length] = '\n';
    arrput(source->lines, origin);
}

static void add_directive(Source *source, char *directive)
{
    add_line(source, directive, strlen(directive), (SourceLine){0, 0});
    free(directive);
}

// The file's first place in source->paths, or else the next.
static uint32_t number_of(const Source *source, const char *path)
{
    uint32_t number = 0;
    while (number < count_of(source->paths) && strcmp(source->paths[number], path) != 0)
        number++;
    return number;
}

// A file counts once. But the compiler may skip a copy that stands inside an #if, so such a file is
// copied again wherever it is included, within guards. `depth` counts the open #ifs.
static bool include(Source *source, const ShaderPlaces *places, const char *path, int depth,
                    Error *error)
{
    const uint32_t number = number_of(source, path);
    const bool is_new = number == count_of(source->paths);
    if (!is_new && !source->may_be_skipped[number])
        return true;
    SourceLine origin = {count_of(source->paths), 0};
    arrput(source->may_be_skipped, false);
    char *text;
    if (!load(source, places, path, &text, error))
        return false;
    const bool is_certain = depth == 0, is_guarded = !is_certain || !is_new;
    if (is_guarded) {
        add_directive(source, format_text("#ifndef INCLUDED_%u", number));
        add_directive(source, format_text("#define INCLUDED_%u", number));
    }

    source->may_be_skipped[number] = false; // so that it cannot include itself
    bool ok = true;
    const char *line = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); // a byte-order mark
    while (ok && *line) {
        origin.line++;
        const size_t length = strcspn(line, "\r\n");
        char included[256];
        if (line[0] == '#' && sscanf(line, "#include \"%255[^\"\n]\"", included) == 1)
            ok = include(source, places, included, depth, error) ||
                 failure_in(error, "%s:%u", source->names[origin.file], origin.line);
        else if (strncmp(line, "#pragma once", 12) != 0)
            add_line(source, line, length, origin);
        depth += (strncmp(line, "#if", 3) == 0) - (strncmp(line, "#endif", 6) == 0);
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    source->may_be_skipped[number] = !is_certain;
    if (is_guarded)
        add_directive(source, format_text("#endif"));
    free(text);
    return ok;
}

bool source_expand(Source *source, const ShaderPlaces *places, int gl_version, const char *path,
                   Variant variant, Error *error)
{
    *source = (Source){0};
    add_directive(source, format_text("#version %d0 core", gl_version));
    add_directive(source, format_text("#define STAGE_%s", strrchr(path, '.') + 1));
    const char **defines = variant_defines(variant);
    for (uint32_t i = 0; i < count_of(defines); i++)
        add_directive(source, format_text("#define %s", defines[i]));
    arrfree(defines);
    const bool ok = include(source, places, "prelude.glsl", 0, error) &&
                    (!places->preamble || include(source, places, places->preamble, 0, error)) &&
                    include(source, places, path, 0, error);
    arrput(source->text, '\0');
    return ok;
}

void source_free(Source *source)
{
    for (uint32_t i = 0; i < count_of(source->paths); i++) {
        free(source->paths[i]);
        free(source->names[i]);
    }
    arrfree(source->text);
    arrfree(source->lines);
    arrfree(source->paths);
    arrfree(source->names);
    arrfree(source->may_be_skipped);
}

// The line that a log entry names, and the message after it; 0 if it names none.
static uint32_t parse_entry(const char *entry, const char **message)
{
    unsigned line = 0;
    int length = 0;                                 // set only by a whole match
    sscanf(entry, "0:%u(%*u): %n", &line, &length); // Mesa
    if (length == 0)
        sscanf(entry, "0(%u) : %n", &line, &length); // NVIDIA
    if (length == 0)
        sscanf(entry, "ERROR: 0:%u: %n", &line, &length); // AMD and Intel
    *message = entry + length;
    return length > 0 ? line : 0;
}

void source_explain(const Source *source, const char *log, Error *error)
{
    for (const char *entry = log; *entry; entry += strspn(entry, "\n")) {
        const char *message = NULL;
        const uint32_t line = parse_entry(entry, &message);
        if (line > 0 && strncmp(message, "warning", 7) != 0) {
            const SourceLine origin = source->lines[MIN(line, count_of(source->lines)) - 1];
            error_set(error, "%s:%u: %.*s", source->names[origin.file], origin.line,
                      (int)strcspn(message, "\n"), message);
            return;
        }
        entry += strcspn(entry, "\n");
    }
    error_set(error, "%s: %s", arrlast(source->names), log);
}
