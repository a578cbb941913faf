#include "model/oclgrind.h"

#include <stdlib.h>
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

bool oclgrind_gave_up_on_sincos(const Attempt *attempt)
{
    return has_printed(attempt, "OCLGRIND FATAL ERROR") && has_printed(attempt, "@_Z6sincos");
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

/* Each breaks a constraint of C99. Old compilers warn of it, and new ones refuse it. */
static bool both_find_invalid_c(const Attempt *attempt, const char *error)
{
    static const char *const breaches[] = {
        "incompatible pointer types", "incompatible integer to pointer",
        "incompatible pointer to integer", "type specifier missing"};
    const CallStep *build = find_call(attempt, "clBuildProgram");
    for (size_t i = 0; build && build->reply.log && i < COUNT_OF(breaches); i++)
        if (strstr(error, breaches[i]) && strstr(build->reply.log, breaches[i]))
            return true;
    return false;
}

OclgrindView oclgrind_view_beside(const Attempt *attempt, const Attempt *other,
                                  const Listing *listing)
{
    OclgrindView view = oclgrind_view(attempt, listing);
    const char *log = log_of_refused_build(other);
    if (!log)
        return view;
    return both_find_invalid_c(attempt, first_error_in(log).text) ? OCLGRIND_OBJECTS
           : view == OCLGRIND_OBJECTS                             ? OCLGRIND_UNJUDGED
                                                                  : view;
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

static const char *without_folders(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* From "At line 12 (column 3) of input.cl:". */
static void add_place(Text *complaint, char *place, const char *source, const Listing *listing)
{
    unsigned long number = strtoul(place + strlen("\tAt line "), NULL, 10);
    char *file = strstr(place, " of ");
    if (!file || !ends_with(file, ":"))
        return;
    file[strlen(file) - 1] = '\0';
    const char *name = without_folders(file + strlen(" of "));
    const char *shown =
        equal(name, main_file) && listing->is_kernel_file ? without_folders(listing->file) : name;
    text_add(complaint, "\n%s, line %lu: %s", shown, number,
             line_numbered(source, number, name).text);
}

char *oclgrind_complaint(const Attempt *attempt, const Attempt *other, const Listing *listing)
{
    if (oclgrind_view_beside(attempt, other, listing) != OCLGRIND_OBJECTS)
        return NULL;
    if (log_of_refused_build(other))
        return format("This is not valid C, so a compiler may refuse it:\n%s",
                      first_error_in(log_of_refused_build(other)).text);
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
