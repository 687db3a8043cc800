// Recognises a mistake by making it: the CPU works out the answers that each classic mistake
// would give, and the student's answers are compared with those.
#pragma once

#include "app/lab/attempt.h"
#include "lib/layout/reference.h"

typedef struct {
    const Layout *layout;
    const GpuView *view;
    const GpuObject *object;
    Sphere sphere;
} Question;

enum { NO_MISTAKE = 0 };

// A function that answers a question about each object.
typedef struct {
    const char *shader;
    uint32_t (*answer)(const Question *question, uint32_t mistake);
    const char *const *mistakes; // by number, from 1
    uint32_t mistake_count;
    void (*explain)(const Question *question, uint32_t given, Error *error);
} Quiz;

// Asks about the objects that the renderer would ask about, from the scene's first cameras.
bool run_quiz(Attempt *attempt, const Quiz *quiz, Error *error);

// For a question that the renderer never asks: any answer will do.
enum { ANY_ANSWER = INT32_MAX };
