#include "kernel_file/declarations.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/suggest.h"
#include "kernel_file/tokens.h"

enum { MOST_LISTED_KERNELS = 8 };

/* Walks over a program's code, and takes note of the directives that it passes. */
typedef struct {
    const char *at;
    int open_conditions;
    size_t directives;
    bool has_macros, has_includes;
} Walk;

static Token walk_on(Walk *walk)
{
    for (;;) {
        Token token = next_token(&walk->at);
        if (token_is(token, "#")) {
            token = next_token(&walk->at);
            walk->directives++;
            walk->open_conditions += starts_with(token.start, "if") - token_is(token, "endif");
            walk->has_macros |= token_is(token, "define");
            walk->has_includes |= token_is(token, "include");
            while (!ends_line(token))
                token = next_token(&walk->at);
        }
        if (!token_is(token, "\n"))
            return token;
    }
}

static bool is_qualifier(Token token)
{
    static const char *const qualifiers[] = {"global",    "constant",   "local",      "private",
                                             "const",     "volatile",   "unsigned",   "struct",
                                             "read_only", "write_only", "read_write", NULL};
    const char *const *qualifier = qualifiers;
    while (*qualifier && !is_keyword(token, *qualifier))
        qualifier++;
    return *qualifier != NULL;
}

/* Reads up to the closing parenthesis. The list stops at a parameter that a macro or a directive
 * might turn into more or fewer than one, since the indices after it are unknown. */
static json_t *take_parameters(Walk *walk)
{
    json_t *are_global = json_array();
    size_t directives = walk->directives, length = 0;
    bool is_known = true, is_qualified = false, is_global = false;
    for (int depth = 1; depth;) {
        Token token = walk_on(walk);
        depth = token.length ? depth + token_is(token, "(") - token_is(token, ")") : 0;
        is_known = is_known && depth < 2 && walk->directives == directives;
        if (depth && !token_is(token, ",")) {
            is_qualified = length++ ? is_qualified : is_qualifier(token);
            is_global |= is_keyword(token, "global") || is_keyword(token, "constant");
            continue;
        }
        is_known = is_known && (is_qualified || length == 2);
        if (is_known)
            json_array_append_new(are_global, json_boolean(is_global));
        length = 0;
        is_qualified = is_global = false;
    }
    return are_global;
}

typedef struct {
    char *name; /* NULL after the last kernel */
    json_t *are_global;
    bool is_certain; /* it has a body, and stands in no #if */
} Declaration;

/* Attributes have parentheses too, so the name is the last other word with them. */
static Declaration take_declaration(Walk *walk)
{
    Declaration found = {.is_certain = !walk->open_conditions};
    Token previous = {"", 0}, token;
    while ((token = walk_on(walk)).length && !token_is(token, "{") && !token_is(token, ";")) {
        json_t *parameters = token_is(token, "(") ? take_parameters(walk) : NULL;
        if (parameters && is_name(previous) && !starts_with(previous.start, "__attribute")) {
            free(found.name);
            json_decref(found.are_global);
            found.name = token_text(previous);
            found.are_global = json_incref(parameters);
        }
        json_decref(parameters);
        previous = token;
    }
    found.is_certain = found.is_certain && !walk->open_conditions && token_is(token, "{");
    return found;
}

/* Returns {are_global, is_certain} by name, in the order of the source. */
static json_t *kernels_in(Walk *walk)
{
    json_t *kernels = json_object();
    for (Token token; (token = walk_on(walk)).length;) {
        Declaration found = is_keyword(token, "kernel") ? take_declaration(walk) : (Declaration){0};
        if (!found.name)
            continue;
        const json_t *earlier = get(kernels, found.name);
        if (earlier && !json_equal(get(earlier, "are_global"), found.are_global))
            json_array_clear(found.are_global);
        put(kernels, found.name,
            json_pack("{so sb}", "are_global", found.are_global, "is_certain",
                      found.is_certain || get_flag(earlier, "is_certain")));
        free(found.name);
    }
    return kernels;
}

json_t *kernel_names_in(const char *source)
{
    json_t *kernels = kernels_in(&(Walk){source}), *names = json_array(), *kernel;
    const char *name;
    json_object_foreach (kernels, name, kernel)
        json_array_append_new(names, json_text(name));
    json_decref(kernels);
    return names;
}

json_t *global_parameters_in(const char *source)
{
    json_t *kernels = kernels_in(&(Walk){source}), *parameters = json_object(), *kernel;
    const char *name;
    json_object_foreach (kernels, name, kernel)
        json_object_set(parameters, name, get(kernel, "are_global"));
    json_decref(kernels);
    return parameters;
}

static bool mentions(const char *text, const char *name)
{
    Token token;
    while ((token = next_token(&text)).length && !token_is(token, name))
        continue;
    return token.length != 0;
}

KernelPresence kernel_presence(const char *source, const char *options, const char *name)
{
    Walk walk = {source};
    json_t *kernels = kernels_in(&walk);
    bool is_declared = get(kernels, name) != NULL;
    bool is_certain = get_flag(get(kernels, name), "is_certain");
    json_decref(kernels);
    if (is_certain)
        return KERNEL_IS_DEFINED;
    bool has_macros = walk.has_macros || strstr(options, "-D");
    bool may_be_made =
        has_macros && (mentions(source, name) || mentions(options, name) || strstr(source, "##"));
    return is_declared || may_be_made || walk.has_includes ? KERNEL_MAY_EXIST : KERNEL_IS_ABSENT;
}

char *suggest_kernel(const char *source, const char *name)
{
    json_t *names = kernel_names_in(source);
    char *hint = did_you_mean(label("%s", name).text, names);
    size_t count = json_array_size(names);
    if (!*hint && count) {
        Text list = {0};
        for (size_t i = 0; i < count && i < MOST_LISTED_KERNELS; i++)
            text_join(&list, ", ", "%s", text_of_json(json_array_get(names, i)));
        free(hint);
        hint = format(" The program's kernels %s: %s.",
                      count > MOST_LISTED_KERNELS ? "include" : "are", list.data);
        free(list.data);
    }
    json_decref(names);
    return hint;
}
