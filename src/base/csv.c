#include "base/csv.h"

#include <string.h>

// Quoted as RFC 4180 says. A spreadsheet would still run what starts like a formula, unless an
// apostrophe stands before it.
void csv_print_text(const char *text, FILE *file)
{
    fputs(strspn(text, "=+-@ \t\r\n") > 0 ? "\"'" : "\"", file);
    for (; *text; text++)
        fprintf(file, *text == '"' ? "\"%c" : "%c", *text);
    fputc('"', file);
}
