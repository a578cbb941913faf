/* Why a kernel is not valid, or does not give the same output on every right device. */
#pragma once

#include "hunt/tree.h"

typedef enum {
    FLAW_NONE,
    FLAW_MALFORMED,  /* it would not compile, or lies outside what the interpreter vouches for */
    FLAW_OPERATION,  /* overflow, division by zero, rounding */
    FLAW_CONVERSION, /* the node's value does not fit the type `wanted` */
    FLAW_ACCESS,     /* out of bounds, uninitialised, or a race */
    FLAW_CONTROL,    /* a barrier that not all items reach, or a run that is too long */
} FlawKind;

typedef struct {
    FlawKind kind;
    const char *reason;
    Node *node, *statement;
    Type wanted;
} Flaw;
