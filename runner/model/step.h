/* One OpenCL call or one check, with all that a reproducer needs to repeat it. */
#pragma once

#include "model/codes.h"
#include "model/premises.h"
#include "model/value.h"

/* What a call does, which tells a reproducer whether a later failure may need it. */
typedef enum {
    EFFECT_ACTS,     /* makes an object, or changes something at once */
    EFFECT_LOOKS,    /* changes nothing */
    EFFECT_SHAPES,   /* changes its first object for as long as that lives */
    EFFECT_QUEUES,   /* a command that may write, and may run only later */
    EFFECT_RELEASES, /* gives up an object */
} Effect;

typedef enum {
    HOME_CORE,      /* CL/cl.h */
    HOME_EXTENSION, /* the platform hands it out by name */
    HOME_ROUTINE,   /* work on the host, by a function of ours */
} Home;

/* What the call table says of a function. */
typedef struct {
    Texts parameters;    /* in C's order: see opencl/parameters.h */
    const char *returns; /* the C type of what it makes; NULL where it returns its code */
    unsigned since;      /* the first OpenCL version that has it */
    Effect effect;
    Home home;
    const char *prototype; /* the C types of an extension's parameters */
} Signature;

/* What came back from a call. */
typedef struct {
    bool has_code, has_status, has_answer;
    int code;
    int status;  /* of an event */
    Data answer; /* to a query; TYPE_CHAR is a string */
    size_t answer_size;
    const char *log;
} Reply;

typedef struct {
    const char *name;
    Signature signature;
    Values arguments;
    const char *makes;    /* the name by which later steps know its product */
    bool has_expectation; /* otherwise it must simply succeed */
    Expectation expectation;
    bool is_implied; /* a reproducer makes this call of its own accord */
    bool matters;    /* it is part of the scenario, though it only looks or releases */

    /* Of a launch. */
    Rule rule;
    bool is_valid;
    Premise *premises;
    size_t premise_count;

    Reply reply;
} CallStep;

typedef struct {
    int actual;
    CodeSet allowed;
    const char *reason;
} CodeCheck;

typedef struct {
    Quantity actual, expected;
    Relation relation;
} NumberCheck;

enum { MOST_DIFFERENCES = 8 };

typedef struct {
    Type type;
    size_t index;
    uint64_t expected, actual;
} Difference;

typedef struct {
    const char *what, *of;
    size_t first, wrong;
    RecordedData expected;
    RecordedData residuals, struct_padding; /* of `expected`; without elements where it has none */
    Difference *differences;                /* the first few */
    size_t difference_count;
} DataCheck;

typedef struct {
    const char *expected, *actual;
} OutputCheck;

typedef struct {
    const char *queue, *kernel, *percent;
    uint64_t global, local;
    unsigned rounds, pause_milliseconds, least_percent, most_percent;
} ClockCheck;

typedef enum {
    STEP_CALL,
    STEP_CODE,
    STEP_COMPLETION,
    STEP_NUMBER,
    STEP_PREMISE,
    STEP_DATA,
    STEP_OUTPUT,
    STEP_CLOCK,
} StepKind;

typedef struct {
    StepKind kind;
    /* A later stretch needs an earlier one only for the objects that it made. */
    unsigned stretch;
    bool is_met; /* of a check */
    union {
        CallStep call;
        CodeCheck code;     /* also STEP_COMPLETION */
        NumberCheck number; /* also STEP_PREMISE */
        DataCheck data;
        OutputCheck output;
        ClockCheck clock;
    };
} Step;

MapFunction map_step, map_reply, map_signature, map_premise;
