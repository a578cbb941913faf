/* Rows that each work out one expression of x and y, for cases/kernels/language_evaluate.cl. */
#pragma once

#include "rows.h"

static inline Label evaluation_options(Type type, unsigned lanes, const char *more)
{
    return label("-D SCALAR=%s -D LANES=%u%s%s", type_name(type), lanes, *more ? " " : "", more);
}

/* The three lists are equally long, and are repeated until they fill whole groups. */
static inline void expect_evaluation(Test *t, const Row *row, Data x, Data y, Data expected)
{
    size_t in_group = (size_t)USUAL_GROUP * row->lanes;
    size_t count = (expected.count + in_group - 1) / in_group * in_group;
    x.count = y.count = count;

    Kernel *kernel = kernel_for(t, row);
    Buffer *out = set_output(t, kernel, 1, row->type, count);
    set_buffer(t, kernel, 2, buffer(t, x));
    set_buffer(t, kernel, 3, buffer(t, y));
    launch_items(t, kernel, count / row->lanes);
    expect_data(t, "The result", out, expected);
}
