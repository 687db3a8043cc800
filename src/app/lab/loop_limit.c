#include "app/lab/loop_limit.h"

#include <ctype.h>
#include <string.h>

#include "lib/gpu/buffers.h"

enum { COUNTER_BINDING = 1 }; // as in glsl/labs/loop_limit.glsl

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

// Past a comment, a name or one other character.
static const char *after_token(const char *text)
{
    if (strncmp(text, "//", 2) == 0)
        return text + strcspn(text, "\r\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    const char *end = text;
    while (is_in_name(*end))
        end++;
    return end > text || !*text ? end : text + 1;
}

static bool is_blank(const char *token)
{
    return isspace((unsigned char)*token) || *token == '\\' || strncmp(token, "//", 2) == 0 ||
           strncmp(token, "/*", 2) == 0;
}

static bool is_word(const char *token, const char *word)
{
    return strncmp(token, word, strlen(word)) == 0 && !is_in_name(token[strlen(word)]);
}

// A loop's condition starts after the `(` of a `while`, or after the first `;` of a `for`.
static char *with_counted_loops(const char *text)
{
    char *result;
    size_t size;
    FILE *stream = memory_stream_open(&result, &size);
    char opener = 0;
    enum { OUTSIDE, AT_CONDITION, IN_CONDITION } place = OUTSIDE;
    int depth = 0; // of parentheses within the condition
    for (const char *token = text, *end; *token; token = end) {
        end = after_token(token);
        if (place == AT_CONDITION && !is_blank(token)) {
            // A condition that declares a variable cannot stand in an expression.
            const bool is_empty = *token == ';', declares = is_word(token, "bool") && *end == ' ';
            fputs(is_empty ? "lab_may_loop()" : declares ? "" : "lab_may_loop() && (", stream);
            place = is_empty || declares ? OUTSIDE : IN_CONDITION;
        }
        if (place == IN_CONDITION && depth == 0 && (*token == ';' || *token == ')')) {
            fputc(')', stream);
            place = OUTSIDE;
        } else if (place == IN_CONDITION) {
            depth += (*token == '(') - (*token == ')');
        } else if (*token == opener) {
            place = AT_CONDITION;
            opener = 0;
        } else if (is_word(token, "while") || is_word(token, "for")) {
            opener = *token == 'w' ? '(' : ';';
        }
        fwrite(token, 1, (size_t)(end - token), stream);
    }
    memory_stream_close(stream);
    return result;
}

void loop_limit_apply(ShaderPlaces *places)
{
    places->preamble = "labs/loop_limit.glsl";
    places->rewrite = with_counted_loops;
}

GLuint loop_limit_begin(void)
{
    GLuint counter;
    glCreateBuffers(1, &counter);
    glNamedBufferStorage(counter, sizeof(GLuint), &(GLuint){0}, 0);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, COUNTER_BINDING, counter);
    return counter;
}

bool loop_limit_end(GLuint counter)
{
    GLuint stopped = 0;
    Buffer written = {.name = counter, .usage.written = 1}; // by any of the student's shaders
    buffer_read(&(Gpu){0}, &written, 0, sizeof stopped, &stopped);
    glDeleteBuffers(1, &counter);
    return stopped == 0;
}
