// Reads text word by word and line by line, in place. A line ends in LF, CR LF or CR.
#pragma once

#include "app/scene/read/reading.h"

typedef struct {
    const char *start;
    size_t length;
} Word;

// For printf's "%.*s".
#define SHOW_WORD(word) (int)MIN((word).length, 60), (word).start

typedef struct {
    const char *next, *end;
    uint32_t line;        // from 1
    bool wavefront_marks; // as in OBJ and MTL, # starts a comment and \ continues a line
} Text;

// Leaves out a byte-order mark, and the zeros or Ctrl-Z that old programs pad a file with.
Text text_start(Bytes file);

// Whether there is a zero in the next `count` bytes, which no text has.
bool text_is_binary(const Text *text, size_t count);

// The next word of this line. It is empty if there is none.
Word text_word(Text *text);

// The same, but goes on through the following lines.
Word text_any_word(Text *text);

// The rest of this line, which may hold blanks, without quotes around it.
Word text_name(Text *text);

// Goes to the start of the next line.
void text_skip_line(Text *text);

// In either letter case. `lower_case` is what to compare with.
bool word_is(Word word, const char *lower_case);
bool word_is_among(Word word, const char *lower_case_words); // which spaces separate

Word word_unquoted(Word word);

// The caller frees it.
char *word_copy(Word word);

// Each fails unless the whole word is such a number. A real one may be spelled as C, Fortran or
// Microsoft's C library print it, with a decimal point or comma, and need not be finite.
bool word_integer(Word word, int64_t *value);
bool word_real(Word word, double *value);

// Reads a word as a real number, or refuses the file and gives 0.
double text_real(const Text *text, Word word, Reading *reading);
