#include "kernel_file/definitions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "kernel_file/layout.h"

enum { DEEPEST_ALIAS = 8 };

/* Passes over line ends and directives. */
static Token next_code(const char **cursor)
{
    for (Token token;;) {
        token = next_token(cursor);
        if (token_is(token, "#"))
            while (!ends_line(next_token(cursor)))
                continue;
        else if (!token_is(token, "\n"))
            return token;
    }
}

static bool are_same(Token a, Token b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static void skip_to_closing(const char **cursor, const char *opening, const char *closing)
{
    Token token;
    for (int depth = 1; depth > 0 && (token = next_code(cursor)).length;)
        depth += token_is(token, opening) - token_is(token, closing);
}

Definition next_definition(const char **cursor)
{
    Definition found = {0};
    for (Token token, last = {0}; (token = next_code(cursor)).length; last = token) {
        found.start = found.start ? found.start : token.start;
        found.is_kernel |= is_keyword(token, "kernel");
        if (token_is(token, "(")) {
            if (!token_is(last, "__attribute__")) {
                found.name = last;
                found.parameters = *cursor;
            }
            skip_to_closing(cursor, "(", ")");
        } else if (token_is(token, "{")) {
            skip_to_closing(cursor, "{", "}");
            found.end = *cursor;
            if (is_name(found.name) && token_is(last, "("))
                return found;
        } else if (token_is(token, ";")) {
            found = (Definition){0};
        }
    }
    return (Definition){0};
}

size_t count_mentions(const char *source, Token name)
{
    size_t count = 0;
    for (Token token; (token = next_token(&source)).length;)
        count += are_same(token, name);
    return count;
}

/* A comment on lines of its own, right above a function, goes with it. */
static const char *start_with_comment(const char *from, const char *start)
{
    if (start - from < 3 || strncmp(start - 3, "*/\n", 3) != 0)
        return start;
    const char *comment = start - 3;
    while (comment > from && !starts_with(comment, "/*"))
        comment--;
    const char *cursor = comment;
    bool is_whole = comment > from && comment[-1] == '\n' && next_token(&cursor).start == start - 1;
    return is_whole ? comment : start;
}

/* NULL where every function is mentioned somewhere. */
static char *without_unmentioned(const char *source, const char *kernels)
{
    Text rest = {0};
    const char *cursor = source, *from = source;
    for (Definition each; (each = next_definition(&cursor)).start;) {
        bool has_directive = memchr(each.start, '#', (size_t)(each.end - each.start));
        if (has_directive || count_mentions(kernels, each.name) ||
            count_mentions(source, each.name) > 1)
            continue;
        text_add_bytes(&rest, from, (size_t)(start_with_comment(from, each.start) - from));
        from = each.end;
    }
    if (from == source)
        return NULL;
    text_add(&rest, "%s", from);
    return text_finish(&rest);
}

char *source_for_kernels(const char *source, const char *kernels)
{
    char *rest = copy_text(source);
    if (strstr(source, "##")) /* a name may be put together */
        return rest;
    for (char *less; (less = without_unmentioned(rest, kernels)) != NULL; rest = less)
        free(rest);
    return rest;
}

bool is_number_type(const char *type)
{
    Layout layout;
    bool is_number = !parse_layout(type, false, &layout) && !layout.is_struct;
    free(layout.slots);
    return is_number;
}

/* Takes in the words of a type, as in "unsigned short int". */
static void add_type_word(Label *type, Token word)
{
    bool is_unsigned = equal(type->text, "uint");
    if (token_is(word, "unsigned"))
        *type = label("u%s", *type->text ? type->text : "int");
    else if (!token_is(word, "int") || !*type->text)
        *type = label("%s%.*s", is_unsigned ? "u" : "", (int)word.length, word.start);
}

/* What "typedef TYPE name;" or "#define name TYPE" gives, or "" unless there is just one. */
static Label meaning_of(const char *source, const char *name)
{
    Label meaning = {""};
    size_t count = 0;
    for (Token token; (token = next_token(&source)).length;) {
        bool is_macro = token_is(token, "define") && token_is(next_token(&source), name);
        if (!is_macro && !token_is(token, "typedef"))
            continue;
        Label type = {""};
        Token word = next_token(&source);
        for (; is_name(word) && !token_is(word, name); word = next_token(&source))
            add_type_word(&type, word);
        if (is_macro || token_is(word, name)) {
            meaning = is_macro && !ends_line(word) ? (Label){""} : type;
            count++;
        }
    }
    return count == 1 ? meaning : (Label){""};
}

static Label resolved(const char *source, Label type)
{
    Label meaning = type;
    for (int depth = 0; *meaning.text && depth < DEEPEST_ALIAS; depth++) {
        if (is_number_type(meaning.text))
            return meaning;
        meaning = meaning_of(source, meaning.text);
    }
    return type;
}

/* Behind the opening brace of the one struct that has this tag or typedef name, or NULL. */
static const char *find_struct(const char *source, const char *name)
{
    const char *found = NULL;
    size_t count = 0;
    for (Token token, last = {0}; (token = next_code(&source)).length; last = token) {
        if (!token_is(token, "struct"))
            continue;
        const char *cursor = source;
        Token tag = next_code(&cursor);
        if (!token_is(is_name(tag) ? next_code(&cursor) : tag, "{"))
            continue;
        const char *members = cursor;
        skip_to_closing(&cursor, "{", "}");
        Token after = next_code(&cursor);
        if (token_is(tag, name) || (token_is(last, "typedef") && token_is(after, name))) {
            found = token_is(after, ";") || token_is(next_code(&cursor), ";") ? members : NULL;
            count++;
        }
    }
    return count == 1 && !strstr(found ? found : "", "pragma pack") ? found : NULL;
}

static Label layout_of_struct(const char *source, const char *name, int depth)
{
    const char *cursor = depth < DEEPEST_ALIAS ? find_struct(source, name) : NULL;
    Label members = {""}, type = {""}, length = {""};
    Token member = {0};
    for (Token token; cursor && !token_is(token = next_token(&cursor), "}");) {
        if (token_is(token, "\n") || token_is(token, "struct") || token_is(token, "const"))
            continue;
        if (is_name(token)) {
            if (member.length)
                add_type_word(&type, member);
            member = token;
        } else if (token_is(token, "[") && !*length.text) {
            Token number = next_token(&cursor);
            length = label("[%.*s]", (int)number.length, number.start);
            cursor = token_is(next_token(&cursor), "]") ? cursor : NULL;
        } else if (token_is(token, ",") || token_is(token, ";")) {
            Label plain = resolved(source, type);
            if (!is_number_type(plain.text))
                plain = layout_of_struct(source, type.text, depth + 1);
            members = label("%s%s%s%s", members.text, *members.text ? "," : "",
                            *plain.text ? plain.text : "?", length.text);
            member = (Token){0};
            length = (Label){""};
            type = token_is(token, ",") ? type : (Label){""};
        } else {
            cursor = NULL;
        }
    }
    Label whole = label("struct{%s}", members.text);
    Layout layout;
    bool is_sound = !parse_layout(whole.text, false, &layout) && cursor;
    free(layout.slots);
    return is_sound ? whole : (Label){""};
}

Label struct_named(const char *source, const char *name)
{
    return layout_of_struct(source, name + (starts_with(name, "struct ") ? strlen("struct ") : 0),
                            0);
}

Label element_type_of(const char *source, const char *type)
{
    if (is_number_type(type))
        return label("%s", type);
    Label whole = struct_named(source, type);
    Layout layout;
    bool is_uniform = !parse_layout(whole.text, false, &layout) &&
                      type_is_real(layout.slots->type) &&
                      layout.slot_count * type_size(layout.slots->type) == layout.bytes;
    for (size_t i = 0; is_uniform && i < layout.slot_count; i++)
        is_uniform = layout.slots[i].type == layout.slots->type;
    if (is_uniform)
        whole = label("%s", type_name(layout.slots->type));
    free(layout.slots);
    return whole;
}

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
    parameter.type = resolved(source, parameter.type);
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
