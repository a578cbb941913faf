#include "kernel_file/latitude.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_file/definitions.h"

/* A sum is the same in any order, but what each item sees on the way is not. */
static bool shows_order(const char *name, Token before)
{
    bool is_statement = token_is(before, ";") || token_is(before, "{") || token_is(before, "}") ||
                        token_is(before, ")") || token_is(before, "else");
    return (starts_with(name, "atomic_") || starts_with(name, "atom_")) &&
           (!is_statement || strstr(name, "xch"));
}

static const char *freedom_in_call(const char *name, Token before, const FileTest *test,
                                   bool has_fixed_sub_groups)
{
    if (shows_order(name, before))
        return "they depend on the order of atomic functions";
    if (strstr(name, "sub_group") && !has_fixed_sub_groups)
        return "each driver chooses the size of its sub-groups";
    if (!test->local.dims &&
        has_word("get_local_id get_local_size get_local_linear_id get_group_id get_num_groups",
                 name))
        return "the launch leaves the size of its groups to the driver";
    return NULL;
}

Latitude latitude_of(const KernelFile *file, const FileTest *test)
{
    const char *options = file->options ? file->options : "";
    Latitude latitude = {.is_rough = has_word(options, "-cl-fast-relaxed-math") ||
                                     has_word(options, "-cl-unsafe-math-optimizations")};
    char *source = source_for_kernels(file->source, test->kernel);
    bool has_fixed_sub_groups = strstr(source, "reqd_sub_group_size") != NULL;
    const char *cursor = source;
    Token before = {";", 1}, last = before;
    for (Token token; (token = next_token(&cursor)).length;) {
        if (token_is(token, "\n"))
            continue;
        Label called = label("%.*s", token_is(token, "(") ? (int)last.length : 0, last.start);
        latitude.is_rough |=
            starts_with(called.text, "native_") || starts_with(called.text, "half_");
        if (!latitude.why_outputs_may_vary)
            latitude.why_outputs_may_vary =
                freedom_in_call(called.text, before, test, has_fixed_sub_groups);
        before = last;
        last = token;
    }
    free(source);
    return latitude;
}
