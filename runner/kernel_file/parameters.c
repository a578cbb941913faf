#include "kernel_file/parameters.h"

#include "base/memory.h"
#include "kernel_file/definitions.h"
#include "kernel_file/types.h"

static bool take_qualifier(Parameter *parameter, Token word, bool is_behind_star)
{
    if (is_keyword(word, "global") || is_keyword(word, "constant"))
        parameter->kind = PARAMETER_BUFFER;
    else if (is_keyword(word, "local"))
        parameter->kind = PARAMETER_LOCAL;
    else if (!has_word(
                 "const volatile restrict __restrict __restrict__ struct signed private "
                 "__private read_only __read_only write_only __write_only read_write __read_write",
                 label("%.*s", (int)word.length, word.start).text))
        return false;
    parameter->is_only_read |= is_keyword(word, "constant") || is_keyword(word, "read_only") ||
                               (token_is(word, "const") && !is_behind_star);
    return true;
}

static Parameter read_parameter(const char *source, const char **cursor, Token *ending)
{
    Parameter parameter = {.start = *cursor};
    bool has_star = false, may_write = false;
    Token token;
    while ((token = next_code(cursor)).length && !token_is(token, ",") && !token_is(token, ")")) {
        has_star |= token_is(token, "*");
        may_write |= is_keyword(token, "write_only") || is_keyword(token, "read_write");
        if (token_is(token, "(") || token_is(token, "["))
            skip_to_closing(cursor, token_is(token, "(") ? "(" : "[",
                            token_is(token, "(") ? ")" : "]");
        if (!is_name(token) || token_is(token, "__attribute__") ||
            take_qualifier(&parameter, token, has_star))
            continue;
        if (parameter.name.length)
            add_type_word(&parameter.type, parameter.name);
        parameter.name = token;
    }
    *ending = token;
    parameter.end = token.start;
    parameter.type = resolved_type(source, parameter.type);
    if (has_star && parameter.kind == PARAMETER_VALUE) /* its space is behind a macro */
        parameter.kind = PARAMETER_BUFFER;
    if (glob_matches("image?d*_t", parameter.type.text)) {
        parameter.kind = PARAMETER_IMAGE;
        parameter.is_only_read = !may_write;
    } else if (equal(parameter.type.text, "sampler_t")) {
        parameter.kind = PARAMETER_SAMPLER;
    }
    return parameter;
}

Parameters parameters_of(const char *source, const char *kernel)
{
    const char *cursor = source;
    Definition found;
    while ((found = next_definition(&cursor)).start && !token_is(found.name, kernel))
        continue;
    Parameters parameters = {found.start ? grow(NULL, 0, sizeof(Parameter)) : NULL};
    cursor = found.parameters;
    for (Token ending = {",", 1}; found.start && token_is(ending, ",");) {
        Parameter parameter = read_parameter(source, &cursor, &ending);
        if (!*parameter.type.text)
            continue;
        parameter.is_unused = count_mentions(parameter.end, parameter.name) ==
                              count_mentions(found.end, parameter.name);
        parameters.items = grow(parameters.items, parameters.count, sizeof parameter);
        parameters.items[parameters.count++] = parameter;
    }
    return parameters;
}
