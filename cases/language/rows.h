/* Many parts from one kernel. Each part is a row: a statement of OpenCL C that becomes a `case` of
 * the switch on the kernel's first argument. That takes one build, and a crash in one statement
 * does not hide the others. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "types.h"

enum { MOST_ROWS = 128, MOST_NEEDS = 3 };

typedef struct {
    Label name;
    Type type;                     /* the part is skipped without it */
    const char *needs[MOST_NEEDS]; /* and without these extensions or features */

    /* For the case's own use. */
    const void *subject;
    unsigned lanes, variant;

    /* Set here. */
    const char *statement, *file;
    Program *program;
    int number;
} Row;

typedef struct {
    Row list[MOST_ROWS];
    size_t count;
    /* Some compilers take far more than twice as long for twice the code. 0 stands for all. */
    size_t per_program;
    bool ends_at_hang; /* or crash, where each later row would only wait as long again */
} Rows;

static inline Rows *new_rows(Test *t)
{
    return scratch(t, sizeof(Rows));
}

PRINTF_LIKE(4) static inline void add_row(Test *t, Rows *rows, Row row, const char *statement, ...)
{
    if (rows->count == MOST_ROWS)
        give_up(t, "The case has more than %d rows.", MOST_ROWS);
    FORMAT_ARGUMENTS(text, statement);
    row.statement = keep(t, text);
    row.number = (int)rows->count;
    rows->list[rows->count++] = row;
}

static inline bool is_feature(const char *need)
{
    return starts_with(need, "__");
}

static inline bool can_run(Test *t, const Row *row)
{
    for (const char *const *need = row->needs; need < row->needs + MOST_NEEDS; need++)
        if (*need && !(is_feature(*need) ? has_feature : has_extension)(t, *need))
            return false;
    return has_type(t, row->type);
}

/* The conditions let a reproducer build on a device that lacks what only other rows need. */
static inline void write_row(Text *source, const Row *row)
{
    Text conditions = {0};
    if (extension_for(row->type))
        text_add(&conditions, "defined(%s)", extension_for(row->type));
    for (const char *const *need = row->needs; need < row->needs + MOST_NEEDS; need++)
        if (*need)
            text_join(&conditions, " && ", "(defined(%s)%s)", *need,
                      is_feature(*need) ? " || __OPENCL_C_VERSION__ == 200" : "");
    char *condition = text_finish(&conditions);
    if (*condition)
        text_add(source, "#if %s\n", condition);
    text_add(source, "    case %d: { %s; } break;\n%s", row->number, row->statement,
             *condition ? "#endif\n" : "");
    free(condition);
}

/* Builds cases/kernels/`file`.cl with the rows in place of its line ROWS. */
static inline Program *build_rows(Test *t, const Row *rows, size_t count, const char *file,
                                  const char *options)
{
    static const char marker[] = "    ROWS\n";
    const char *frame = kernel_source(t, file), *place = strstr(frame, marker);
    if (!place)
        give_up(t, "cases/kernels/%s.cl has no line for the rows.", file);
    Text source = {0};
    text_add(&source, "%.*s", (int)(place - frame), frame);
    for (const Row *row = rows; row < rows + count; row++)
        if (can_run(t, row))
            write_row(&source, row);
    text_add(&source, "%s", place + strlen(marker));
    return build_source(t, keep(t, text_finish(&source)), options, NULL);
}

/* `part` gets a `const Row *`. */
static inline void run_rows(Test *t, Rows *rows, const char *file, const char *options, Part *part)
{
    size_t step = rows->per_program ? rows->per_program : rows->count;
    for (size_t first = 0; first < rows->count; first += step) {
        size_t count = MIN_OF(step, rows->count - first);
        Program *program = build_rows(t, rows->list + first, count, file, options);
        /* It has no variables. Parts that share state do not go on in a new process. */
        program->keeps_state = rows->ends_at_hang;
        for (Row *row = rows->list + first; row < rows->list + first + count; row++) {
            row->program = program;
            row->file = file;
            run_part(t, row->name.text, part, row);
        }
    }
}

/* The kernel that is named as the file is, set to run this row. */
static inline Kernel *kernel_for(Test *t, const Row *row)
{
    require_type(t, row->type);
    for (const char *const *need = row->needs; need < row->needs + MOST_NEEDS; need++)
        if (*need && is_feature(*need))
            require_feature(t, *need);
        else if (*need)
            require_extension(t, *need);
    Kernel *kernel = kernel_of(t, row->program, row->file);
    set_value(t, kernel, 0, INTS(row->number));
    return kernel;
}
