/* OpenCL's error codes, and which of them a call may return. */
#pragma once

#include "base/json.h"
#include "model/opencl_headers.h"

/* NULL for a code that OpenCL does not define. */
const char *code_name(int code);
/* "CL_INVALID_VALUE (-30)" */
Label code_label(int code);
/* Every name, by its code in digits. */
json_t *codes_json(void);
bool code_from_name(const char *name, int *code);
/* A driver that is short of something may say so on any call (GEN-RESOURCES). */
bool is_resource_code(int code);

typedef struct {
    int codes[8];
    size_t count;
} CodeSet;

#define CODES(...) ((CodeSet){{__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int)})

void code_set_add(CodeSet *set, int code);
bool code_set_has(const CodeSet *set, int code);
/* "A (-1) or B (-2)" */
Label code_set_label(const CodeSet *set);

typedef struct {
    CodeSet allowed;          /* a pass */
    CodeSet tolerated;        /* a note, like the resource codes */
    bool any_error_tolerated; /* the specification names no code */
    bool is_undefined;        /* not even a crash would break a rule */
} Expectation;

typedef enum { CODE_ALLOWED, CODE_TOLERATED, CODE_FORBIDDEN } CodeJudgement;

CodeJudgement judge_code(const Expectation *expectation, int code);
