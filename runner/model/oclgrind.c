#include "model/oclgrind.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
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

/* What it calls the program's own text. */
static const char main_file[] = "input.cl";

/* It numbers lines as #line says, and then quotes them as if there were no such thing. */
static Label line_numbered(const char *source, unsigned long wanted, const char *wanted_file)
{
    Label file = label("%s", main_file);
    for (unsigned long number = 1; *source; number++) {
        size_t length = strcspn(source, "\n"), indent = strspn(source, " \t");
        char *rest;
        if (starts_with(source, "#line ")) {
            number = strtoul(source + strlen("#line "), &rest, 10) - 1;
            if (starts_with(rest, " \""))
                file = label("%.*s", (int)strcspn(rest + 2, "\"\n"), rest + 2);
        } else if (number == wanted && ends_with(file.text, wanted_file)) {
            return label("%.*s", (int)(length - indent), source + indent);
        }
        source += length + (source[length] == '\n');
    }
    return (Label){""};
}

/* From "At line 12 (column 3) of input.cl:". */
static void add_place(Text *complaint, char *place, const char *source, const Listing *listing)
{
    unsigned long number = strtoul(place + strlen("\tAt line "), NULL, 10);
    char *file = strstr(place, " of ");
    if (!file || !ends_with(file, ":"))
        return;
    file[strlen(file) - 1] = '\0';
    const char *name = base_name(file + strlen(" of "));
    const char *shown =
        equal(name, main_file) && listing->is_kernel_file ? base_name(listing->file) : name;
    text_add(complaint, "\n%s, line %lu: %s", shown, number,
             line_numbered(source, number, name).text);
}

char *oclgrind_complaint(const Attempt *attempt, const Listing *listing)
{
    if (oclgrind_view(attempt, listing) != OCLGRIND_OBJECTS)
        return NULL;
    const CallStep *creation = find_call(attempt, "clCreateProgramWithSource");
    const Value *source = creation ? find_value(creation->arguments, "source") : NULL;
    Text complaint = {0};
    char *lines = copy_text(attempt->output), *cursor = lines;
    const char *before = "";
    for (char *line; (line = next_field(&cursor, "\n")) != NULL; before = line) {
        if (complaint.data && *line != '\t')
            break;
        if (starts_with(line, diagnostic))
            text_add(&complaint, "%s", before);
        else if (complaint.data && starts_with(line, "\tAt line "))
            add_place(&complaint, line, source && source->kind == VALUE_TEXT ? source->text : "",
                      listing);
    }
    free(lines);
    return text_finish(&complaint);
}
