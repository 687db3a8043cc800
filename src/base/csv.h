#pragma once

#include <stdio.h>

// One cell that stays text in a spreadsheet, whatever it holds.
void csv_print_text(const char *text, FILE *file);
