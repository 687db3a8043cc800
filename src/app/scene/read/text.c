#include "app/scene/read/text.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 400,  // "%f" prints up to 309 digits before the point
    LONGEST_PADDING = 4096 // more zeros than a disk block are a copy that did not finish
};

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_space(char c)
{
    return (uint8_t)c <= ' ';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

Text text_start(Bytes file)
{
    Text text = {.next = (const char *)file.data + byte_order_mark_size(file.data, file.size),
                 .end = (const char *)file.data + file.size,
                 .line = 1};
    for (int i = 0; i < LONGEST_PADDING && text.end > text.next + 1 &&
                    (text.end[-1] == 0 || text.end[-1] == 0x1a);
         i++)
        text.end--;
    return text;
}

bool text_is_binary(const Text *text, size_t count)
{
    return memchr(text->next, 0, MIN(count, (size_t)(text->end - text->next)));
}

void text_skip_line(Text *text)
{
    const char *c = text->next;
    while (c < text->end && !is_line_end(*c))
        c++;
    c += text->end - c >= 2 && c[0] == '\r' && c[1] == '\n';
    text->next = c + (c < text->end);
    text->line++;
}

static inline bool continues_line(const Text *text, const char *c)
{
    if (*c != '\\' || !text->wavefront_marks)
        return false;
    do
        c++;
    while (c < text->end && is_space(*c) && !is_line_end(*c));
    return c == text->end || is_line_end(*c);
}

static inline void skip_blanks(Text *text)
{
    while (text->next < text->end && !is_line_end(*text->next)) {
        if (is_space(*text->next))
            text->next++;
        else if (continues_line(text, text->next))
            text_skip_line(text);
        else
            break;
    }
}

// "1.#INF" is a number.
static inline bool starts_comment(const Text *text, const char *c)
{
    return *c == '#' && text->wavefront_marks && (c == text->next || c[-1] != '.');
}

Word text_word(Text *text)
{
    skip_blanks(text);
    const char *start = text->next, *c = start;
    while (c < text->end && !is_space(*c) && !starts_comment(text, c) && !continues_line(text, c))
        c++;
    text->next = c;
    return (Word){start, (size_t)(c - start)};
}

Word text_any_word(Text *text)
{
    for (;;) {
        const Word word = text_word(text);
        if (word.length > 0 || text->next == text->end)
            return word;
        text_skip_line(text);
    }
}

// 3ds Max makes names like "Material #25", so after a name only a # that stands alone is a comment.
Word text_name(Text *text)
{
    skip_blanks(text);
    const char *start = text->next, *end = start, *c = start;
    for (; c < text->end && !is_line_end(*c); c++) {
        if (*c == '#' && c > end && (c + 1 == text->end || is_space(c[1])))
            break;
        if (!is_space(*c))
            end = c + 1;
    }
    text->next = c;
    return word_unquoted((Word){start, (size_t)(end - start)});
}

Word word_unquoted(Word word)
{
    const bool quoted =
        word.length >= 2 && (word.start[0] == '"' || word.start[0] == '\'') &&
        memchr(word.start + 1, word.start[0], word.length - 1) == word.start + word.length - 1;
    return quoted ? (Word){word.start + 1, word.length - 2} : word;
}

static bool starts_with(const char *lower_case, Word word)
{
    for (size_t i = 0; i < word.length; i++) {
        const char c = word.start[i];
        if (!lower_case[i] || lower_case[i] != (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c))
            return false;
    }
    return true;
}

bool word_is(Word word, const char *lower_case)
{
    return starts_with(lower_case, word) && !lower_case[word.length];
}

bool word_is_among(Word word, const char *lower_case_words)
{
    for (const char *next = lower_case_words; *next; next += strspn(next, " ")) {
        const size_t length = strcspn(next, " ");
        if (length == word.length && starts_with(next, word))
            return true;
        next += length;
    }
    return false;
}

char *word_copy(Word word)
{
    return memcpy(allocate(word.length + 1, 1), word.start, word.length);
}

// Adds the digits at `*next` to `*value`, and returns how many there are.
static ptrdiff_t read_digits(const char **next, const char *end, uint64_t *value)
{
    const char *start = *next, *c = start;
    for (; c < end && is_digit(*c); c++)
        *value = *value * 10 + (uint64_t)(*c - '0');
    *next = c;
    return c - start;
}

// Returns whether it was a minus.
static bool read_sign(const char **next, const char *end)
{
    return *next < end && (**next == '-' || **next == '+') && *(*next)++ == '-';
}

// Nearly every number is an integer of 64 bits times a power of ten that a double holds exactly.
// Those are right to their last bit or two, and several times faster than by strtod.
static bool plain_decimal(Word word, double *value)
{
    static const double TENS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    enum { MOST_DIGITS = 19, MOST_EXPONENT_DIGITS = 3 };
    const char *next = word.start, *end = next + word.length;
    const bool negative = read_sign(&next, end);
    uint64_t digits = 0, exponent = 0;
    const ptrdiff_t whole = read_digits(&next, end, &digits);
    next += next < end && *next == '.';
    const ptrdiff_t decimals = read_digits(&next, end, &digits);
    ptrdiff_t power = -decimals;
    if (next < end && (*next == 'e' || *next == 'E')) {
        next++;
        const bool divides = read_sign(&next, end);
        const ptrdiff_t length = read_digits(&next, end, &exponent);
        if (length == 0 || length > MOST_EXPONENT_DIGITS)
            return false;
        power += divides ? -(ptrdiff_t)exponent : (ptrdiff_t)exponent;
    }
    const size_t zeros = (size_t)(power < 0 ? -power : power);
    if (next < end || whole + decimals == 0 || whole + decimals > MOST_DIGITS ||
        zeros >= LENGTH(TENS))
        return false;
    const double size = power < 0 ? (double)digits / TENS[zeros] : (double)digits * TENS[zeros];
    *value = negative ? -size : size;
    return true;
}

bool word_real(Word word, double *value)
{
    if (plain_decimal(word, value))
        return true;
    if (word.length == 0 || word.length > LONGEST_NUMBER)
        return false;
    char copy[LONGEST_NUMBER + 1], *end;
    memcpy(copy, word.start, word.length);
    copy[word.length] = 0;
    *value = strtod(copy, &end);
    if (*end == ',') {
        *end = '.';
        *value = strtod(copy, &end);
    }
    if (*end == 'd' || *end == 'D') { // Fortran's exponent
        *end = 'e';
        *value = strtod(copy, &end);
    }
    if (end > copy && *end == '#') { // Microsoft's 1.#INF, -1.#IND and 1.#QNAN
        *value = (double)NAN;
        return true;
    }
    return *end == 0;
}

bool word_integer(Word word, int64_t *value)
{
    double real;
    if (!word_real(word, &real) || !(fabs(real) < 0x1p53))
        return false;
    *value = (int64_t)real;
    return (double)*value == real;
}

double text_real(const Text *text, Word word, Reading *reading)
{
    double value;
    if (word_real(word, &value))
        return value;
    if (word.length > 0)
        reading_fail(reading, "line %u: \"%.*s\" is not a number", text->line, SHOW_WORD(word));
    else if (text->next == text->end)
        reading_fail(reading, "it is cut short at line %u", text->line);
    else
        reading_fail(reading, "line %u: a number is missing", text->line);
    return 0;
}
