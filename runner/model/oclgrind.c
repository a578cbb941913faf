#include "model/oclgrind.h"

#include <string.h>

#include "model/judge.h"

/* Each diagnostic has this line. */
static const char diagnostic[] = "\tKernel: ";

static bool has_printed(const Attempt *attempt, const char *text)
{
    return attempt->output && strstr(attempt->output, text);
}

static bool lends_the_hosts_data(const CallStep *call)
{
    const Value *flags = find_value(call->arguments, "flags");
    return starts_with(call->name, "clCreateImage") ||
           (equal(call->name, "clCreateBuffer") && flags && flags->number & CL_MEM_USE_HOST_PTR);
}

bool oclgrind_doubts_the_hosts_data(const Attempt *attempt)
{
    bool is_lent = false;
    for (size_t i = 0; i < attempt->step_count; i++)
        is_lent |=
            attempt->steps[i].kind == STEP_CALL && lends_the_hosts_data(&attempt->steps[i].call);
    return is_lent && has_printed(attempt, "ninitialized");
}

static OclgrindView view_of(const Attempt *attempt, const Outcome *outcome)
{
    if (has_printed(attempt, "OCLGRIND FATAL ERROR") || oclgrind_doubts_the_hosts_data(attempt))
        return OCLGRIND_UNJUDGED;
    if (has_printed(attempt, diagnostic))
        return OCLGRIND_OBJECTS;
    if (attempt->output_dropped || !outcome) /* a diagnostic may be among what was dropped */
        return OCLGRIND_UNJUDGED;
    return outcome->symptom == SYMPTOM_WRONG_DATA ? OCLGRIND_DIFFERS
           : outcome->symptom == SYMPTOM_RIGHT    ? OCLGRIND_CLEAN
                                                  : OCLGRIND_UNJUDGED;
}

OclgrindView oclgrind_view(const Attempt *attempt, const Listing *listing)
{
    OclgrindView view = view_of(attempt, worst_outcome(attempt, OCLGRIND_OPENCL_VERSION));
    /* A C case also passes when its launch is rightly refused, which says nothing of the kernel. */
    bool has_run = listing->is_kernel_file || find_call(attempt, "clWaitForEvents");
    return view == OCLGRIND_CLEAN && !has_run ? OCLGRIND_UNJUDGED : view;
}

OclgrindView oclgrind_view_of_part(const Attempt *attempt, size_t number)
{
    const PartOutcome *part = find_part(attempt, number);
    return view_of(attempt, part ? &part->outcome : NULL);
}
