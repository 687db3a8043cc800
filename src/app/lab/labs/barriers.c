// A picture cannot prove a barrier, so the bits are held against a list of who reads what.
#include <string.h>

#include "app/lab/labs/labs.h"
#include "app/lab/sheet.h"

// Barrier i stands between pass i and pass i + 1.
enum { GROUP_CULL, OBJECT_CULL, COMMANDS, SCATTER, DRAW, BARRIER_COUNT = DRAW };

static const char *const PASSES[] = {"the group cull", "the object cull", "the command pass",
                                     "the scatter pass", "the draw call"};
static const char *const BARRIERS[BARRIER_COUNT] = {"AFTER_GROUP_CULL", "AFTER_OBJECT_CULL",
                                                    "AFTER_COMMANDS", "AFTER_SCATTER"};

// Any barrier between the writer and the reader will do.
static const struct {
    int writer, reader;
    GLbitfield bit;
    const char *what;
} HAZARDS[] = {
    {GROUP_CULL, OBJECT_CULL, GL_SHADER_STORAGE_BARRIER_BIT, "the kept groups"},
    {GROUP_CULL, OBJECT_CULL, GL_COMMAND_BARRIER_BIT, "its own size"},
    {OBJECT_CULL, COMMANDS, GL_SHADER_STORAGE_BARRIER_BIT, "each batch's count"},
    {OBJECT_CULL, SCATTER, GL_COMMAND_BARRIER_BIT, "its own size"},
    {COMMANDS, SCATTER, GL_SHADER_STORAGE_BARRIER_BIT, "the ranges"},
    {COMMANDS, DRAW, GL_COMMAND_BARRIER_BIT, "the commands and their count"},
    {SCATTER, DRAW, GL_SHADER_STORAGE_BARRIER_BIT, "the visible list"},
};

#define BIT(name)                                                                                  \
    {                                                                                              \
        "GL_" #name "_BARRIER_BIT", GL_##name##_BARRIER_BIT                                        \
    }

static const struct {
    const char *name;
    GLbitfield bits;
} WORDS[] = {
    BIT(VERTEX_ATTRIB_ARRAY),
    BIT(ELEMENT_ARRAY),
    BIT(UNIFORM),
    BIT(TEXTURE_FETCH),
    BIT(SHADER_IMAGE_ACCESS),
    BIT(COMMAND),
    BIT(PIXEL_BUFFER),
    BIT(TEXTURE_UPDATE),
    BIT(BUFFER_UPDATE),
    BIT(FRAMEBUFFER),
    BIT(TRANSFORM_FEEDBACK),
    BIT(ATOMIC_COUNTER),
    BIT(SHADER_STORAGE),
    BIT(CLIENT_MAPPED_BUFFER),
    BIT(QUERY_BUFFER),
    {"GL_ALL_BARRIER_BITS", GL_ALL_BARRIER_BITS},
    {"0", 0},
};

static void blank_out(char *start, const char *end)
{
    memset(start, ' ', (size_t)(end - start));
}

// Comments and continued lines become spaces, as for a C compiler.
static void simplify(char *text)
{
    for (char *c = text; *c; c++)
        if (c[0] == '\\')
            blank_out(c, c + 1 + strspn(c + 1, "\r\n"));
        else if (c[0] == '/' && c[1] == '/')
            blank_out(c, c + strcspn(c, "\r\n"));
        else if (c[0] == '/' && c[1] == '*' && strstr(c + 2, "*/"))
            blank_out(c, strstr(c + 2, "*/") + 2);
}

static bool read_bits(const char *text, const char *name, GLbitfield *bits, Error *error)
{
    static const char BETWEEN[] = " \t()|";
    const char *word = strstr(text, name);
    if (!word)
        return failure(error, "the line \"#define %s\" is missing", name);
    *bits = 0;
    word += strlen(name);
    for (size_t length; (length = strcspn(word += strspn(word, BETWEEN), " \t()|\r\n")) > 0;
         word += length) {
        size_t i = 0;
        while (i < LENGTH(WORDS) &&
               (strlen(WORDS[i].name) != length || strncmp(WORDS[i].name, word, length) != 0))
            i++;
        if (i == LENGTH(WORDS))
            return failure(error, "%s: \"%.*s\" is no barrier bit; join bits with |", name,
                           (int)length, word);
        if (strncmp(word + length + strspn(word + length, " \t)"), "||", 2) == 0)
            return failure(error, "%s: || gives 0 or 1; join bits with |", name);
        *bits |= WORDS[i].bits;
    }
    return true;
}

static bool check_nothing_spare(Attempt *attempt, int barrier, GLbitfield bits, Error *error)
{
    if (bits == GL_ALL_BARRIER_BITS) {
        looks_like(attempt,
                   "waiting for everything: it is safe, but says nothing and may cost more");
        return failure(error, "%s has every bit; name only those that are needed",
                       BARRIERS[barrier]);
    }
    for (size_t i = 0; i < LENGTH(HAZARDS); i++)
        if (HAZARDS[i].writer <= barrier && barrier < HAZARDS[i].reader)
            bits &= ~HAZARDS[i].bit;
    for (size_t i = 0; bits; i++) {
        if (!(bits & WORDS[i].bits))
            continue;
        if (WORDS[i].bits == GL_ATOMIC_COUNTER_BARRIER_BIT)
            looks_like(attempt, "naming how the data was written: a bit names how it will be read");
        if (WORDS[i].bits == GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT)
            looks_like(attempt, "taking the visible list for an attribute: it is a storage buffer");
        return failure(error, "%s has %s, but no pass reads these lists that way",
                       BARRIERS[barrier], WORDS[i].name);
    }
    return true;
}

static bool check_hazards(Attempt *attempt, const GLbitfield *bits, Error *error)
{
    for (size_t i = 0; i < LENGTH(HAZARDS); i++) {
        GLbitfield between = 0;
        for (int barrier = HAZARDS[i].writer; barrier < HAZARDS[i].reader; barrier++)
            between |= bits[barrier];
        if (between & HAZARDS[i].bit)
            continue;
        looks_like(attempt,
                   !between ? "no barrier at all: software drivers forgive that, GPUs do not"
                   : HAZARDS[i].bit == GL_COMMAND_BARRIER_BIT
                       ? "forgetting that an indirect call reads a buffer too, in its own way"
                       : "forgetting that the next shader reads a storage buffer");
        return failure(error, "%s: %s may read %s before %s has finished writing",
                       BARRIERS[HAZARDS[i].reader - 1], PASSES[HAZARDS[i].reader], HAZARDS[i].what,
                       PASSES[HAZARDS[i].writer]);
    }
    return true;
}

static bool check_barriers(Attempt *attempt, Error *error)
{
    char *text = text_read(attempt->setup->folder, "barriers.h", error);
    if (!text)
        return false;
    simplify(text);
    GLbitfield bits[BARRIER_COUNT];
    bool ok = true;
    for (int i = 0; ok && i < BARRIER_COUNT; i++)
        ok = read_bits(text, BARRIERS[i], &bits[i], error) &&
             check_nothing_spare(attempt, i, bits[i], error);
    free(text);
    return ok && check_hazards(attempt, bits, error);
}

const Lab BARRIERS_LAB = {
    .folder = "09-barriers",
    .title = "Barriers between the passes",
    .files = {{"barriers.h", .blank = BLANK_DEFINES, .origin = "assets/labs/09-barriers.h"}},
    .check_alone = check_barriers};
