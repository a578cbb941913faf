/* A case as its author describes it. */
#pragma once

#include "model/rules.h"

typedef struct Test Test;

enum {
    MAY_STALL = 1,         /* may stall a GPU: runs last, and not at all with --gentle */
    TIMES_ITSELF = 2,      /* measures time: never runs beside another such case on the CPU */
    SURVEYED = 4,          /* runs its parts many to a program first: see model/survey.h */
    HAS_A_GENTLE_FORM = 8, /* so it runs with --gentle after all, and asks is_gentle() */
};

/* What a function's specification lists, and no case can try. */
typedef struct {
    const char *what, *reason;
} LeftOut;

typedef enum { OF_ERRORS, OF_QUERIES } TableKind;

/* A case that goes down one list of the specification, with a part for each row. The coverage page
 * is made from these. See harness/errors.h. */
typedef struct Table {
    const char *function;
    TableKind kind;
    void (*run)(Test *t, const struct Table *table);
    const void *subject; /* what `run` needs besides the rows */
    const void *rows;    /* each starts with its name, a `const char *` */
    size_t row_count, row_size;
    const LeftOut *left_out;
    size_t left_out_count;
} Table;

/* A file under cases/ defines `static const Case cases[]`. */
typedef struct {
    const char *id;
    const char *asks;
    const char *story;
    const char *source; /* the public report, with its link where one is known */
    Rule rule;
    unsigned tags;
    const char *control_of; /* the case that this one differs from in a single respect */
    void (*run)(Test *t);
    const Table *table; /* in place of `run` */
} Case;

typedef enum {
    STRICTLY,
    MAY_BE_ABORTED, /* a watchdog may end the launch: any error after it began is a note */
    MAY_BE_REFUSED, /* any error is a note */
    LOOSELY,        /* wrong codes and numbers are notes; wrong data or a crash is no violation */
    OVER_THE_LIMIT, /* as LOOSELY, and a failed build, a resource code or an abort is a pass */
} Leniency;

/* The file `name`.h in a temporary folder, whose path is quoted if `folder` has a space. */
typedef struct {
    const char *folder, *name, *text;
} Header;

typedef enum { IS_EQUAL_TO, IS_AT_LEAST, IS_AT_MOST } Relation;
