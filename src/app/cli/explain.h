// `render --pick` and `render --explain`.
#pragma once

#include <jansson.h>

#include "app/cli/options.h"
#include "app/inspect/explanation.h"
#include "app/inspect/query.h"

// stb_ds arrays. The first has one object at most.
typedef struct {
    Explanation *picked, *explained;
} Answers;

// It waits for the GPU. The command log must have watched the frame.
Answers answers_find(const DrawnFrame *frame, const Options *options);
void answers_free(Answers *answers);

void answers_add_to_json(const Answers *answers, const Options *options, json_t *json);
void answers_print(const Answers *answers, const Options *options);
