/* Builds a user's kernel to learn its limits. It is never launched. */
#include "harness/test.h"

void inspect_kernel(Test *t, const void *request)
{
    Program *program = build_source(t, get_text(request, "source"), get_text(request, "options"));
    Kernel *kernel = kernel_of(t, program, get_text(request, "name"));
    FOR_EACH (argument, get(request, "local_arguments"))
        set_local(t, kernel, (unsigned)get_count(argument, "index"), get_count(argument, "bytes"));
    observe(t, "kernel_group_limit", kernel->limits.max_group);
    observe(t, "local_bytes",
            answer_value(ask_kernel(t, kernel, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0).value);
    Range required = required_group(t, kernel);
    if (required.dims)
        observe_text(t, "required_size", range_label(required).text);
    conclude(t, (Verdict){STATUS_PASS, .message = copy_text("The kernel builds.")});
}
