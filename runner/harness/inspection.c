/* Builds a user's kernel to learn its limits. It is never launched. */
#include "harness/test.h"

void inspect_kernel(Test *t, const void *argument)
{
    const Inspection *inspection = argument;
    Program *program = build_source(t, inspection->source, inspection->options, NULL);
    Kernel *kernel = kernel_of(t, program, inspection->kernel);
    for (size_t i = 0; i < inspection->local_argument_count; i++)
        set_local(t, kernel, inspection->local_arguments[i].index,
                  inspection->local_arguments[i].bytes);
    observe(t, "kernel_group_limit", kernel->limits.max_group);
    observe(t, "local_bytes",
            answer_value(ask_kernel(t, kernel, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0).value);
    Range required = required_group(t, kernel);
    if (required.dims)
        observe_text(t, "required_size", range_label(required).text);
    conclude_right(t, "The kernel builds.");
}
