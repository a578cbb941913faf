#include "kernel_file/latitude.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_file/definitions.h"

typedef struct {
    const FileTest *test;
    bool has_fixed_sub_groups;
    Latitude latitude;
} Reading;

/* A sum is the same in any order, but what each item sees on the way is not. */
static bool shows_order(const char *name, bool is_value_unused)
{
    return (starts_with(name, "atomic_") || starts_with(name, "atom_")) &&
           (!is_value_unused || strstr(name, "xch"));
}

static const char *freedom_in_call(const Reading *reading, const char *name, bool is_value_unused)
{
    if (shows_order(name, is_value_unused))
        return "they depend on the order of atomic functions";
    if (strstr(name, "sub_group") && !reading->has_fixed_sub_groups)
        return "each driver chooses the size of its sub-groups";
    if (!reading->test->local.dims &&
        has_word("get_local_id get_local_size get_local_linear_id get_group_id get_num_groups",
                 name))
        return "the launch leaves the size of its groups to the driver";
    return NULL;
}

static void read_call(Reading *reading, Token function, bool is_value_unused)
{
    Latitude *latitude = &reading->latitude;
    Label name = label("%.*s", (int)function.length, function.start);
    latitude->is_rough |= starts_with(name.text, "native_") || starts_with(name.text, "half_");
    if (!latitude->why_outputs_may_vary)
        latitude->why_outputs_may_vary = freedom_in_call(reading, name.text, is_value_unused);
}

/* `rest` is what follows the function's name. */
static bool call_ends_statement(const char *rest)
{
    next_code(&rest);
    skip_to_closing(&rest, "(", ")");
    return token_is(next_code(&rest), ";");
}

/* Whether a statement begins behind this token, which `rest` follows. Behind the bracket of a cast
 * none does. `condition_end` is where the latest condition of an if or a loop ends. */
static bool opens_statement(Token token, const char *rest, const char *condition_end)
{
    if (rest <= condition_end)
        return rest == condition_end;
    return token_is(token, ";") || token_is(token, "{") || token_is(token, "}") ||
           token_is(token, "else");
}

/* Reads code, or the rest of a #define. There a function's name may stand alone, and the macro's
 * user may want the value of whatever begins it. */
static void read_source(Reading *reading, const char *cursor, bool is_macro)
{
    const char *condition_end = cursor;
    bool starts_statement = false;
    for (Token token; (token = next_token(&cursor)).length;) {
        if (token_is(token, "\n") && is_macro)
            return;
        if (token_is(token, "\n"))
            continue;
        if (token_is(token, "#") && !is_macro) {
            Token directive = next_token(&cursor);
            if (token_is(directive, "define"))
                read_source(reading, cursor, true);
            while (!ends_line(directive))
                directive = next_token(&cursor);
            continue;
        }
        const char *ahead = cursor;
        Token following = is_macro ? next_token(&ahead) : next_code(&ahead);
        if (token_is(token, "if") || token_is(token, "for") || token_is(token, "while")) {
            skip_to_closing(&ahead, "(", ")");
            condition_end = ahead;
        } else if (is_name(token) && (token_is(following, "(") || ends_line(following))) {
            read_call(reading, token, starts_statement && call_ends_statement(cursor));
        }
        starts_statement = opens_statement(token, cursor, condition_end);
    }
}

Latitude latitude_of(const KernelFile *file, const FileTest *test)
{
    const char *options = file->options ? file->options : "";
    char *source = source_for_kernels(file->source, test->kernel);
    Reading reading = {test, strstr(source, "reqd_sub_group_size") != NULL};
    reading.latitude.is_rough = has_word(options, "-cl-fast-relaxed-math") ||
                                has_word(options, "-cl-unsafe-math-optimizations");
    read_source(&reading, source, false);
    free(source);
    return reading.latitude;
}
