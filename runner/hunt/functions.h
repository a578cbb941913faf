/* The built-in functions that a generated kernel may call. All of them have exact results. */
#pragma once

#include "hunt/arithmetic.h"

enum { MOST_OPERANDS = 3 };

typedef enum { OF_INTEGERS, OF_FLOATS, OF_NUMBERS, OF_SIGNED, OF_32_BITS } Domain;

/* How the types of the operands and of the result hang together. */
typedef enum {
    ALL_ALIKE,
    GIVES_UNSIGNED,
    GIVES_INT,    /* any and all, which look across the lanes */
    JOINS_HALVES, /* upsample */
    SELECTS,      /* the last operand is an integer of the same size */
    SHUFFLES,     /* the last operand is an unsigned vector, whose lanes the result has */
} Prototype;

typedef struct {
    const char *name;
    unsigned operand_count;
    Domain domain;
    Prototype prototype;
} BuiltIn;

extern const BuiltIn hunted_functions[];
extern const unsigned hunted_function_count;

typedef struct {
    uint64_t at[MOST_LANES];
} Lanes;

/* Fills in the operands' types for a call that gives `result`. False where there is no such call.
 * `free_choice` decides what the result leaves open. */
bool operands_for(const BuiltIn *function, CType result, CType free_choice, CType *operands);
/* Void where the function takes no such operands. */
CType result_for(const BuiltIn *function, const CType *operands);
/* NULL, or why the result is undefined. */
const char *apply_function(const BuiltIn *function, const CType *types, const Lanes *operands,
                           Lanes *result);
