// Questions on an answer sheet that have one right number.
#pragma once

#include "app/lab/attempt.h"

typedef struct {
    const char *name;
    double right;
    struct {
        double answer;
        const char *mistake;
    } classic[2];
} Item;

// A failure does not give the right answer away.
bool check_items(Attempt *attempt, const char *sheet, const Item *items, size_t count,
                 Error *error);

// Reads the lab's answers.txt and hands it to `check`.
bool check_sheet(Attempt *attempt, bool (*check)(Attempt *, const char *sheet, Error *),
                 Error *error);

#define ANSWERS_FILE(folder)                                                                       \
    {                                                                                              \
        "answers.txt", .blank = BLANK_ANSWERS, .origin = "assets/labs/" folder ".answers"          \
    }
