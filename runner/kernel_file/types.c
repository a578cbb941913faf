#include "kernel_file/types.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_file/layout.h"

enum { DEEPEST_ALIAS = 8 };

bool is_number_type(const char *type)
{
    Layout layout;
    bool is_number = !parse_layout(type, false, &layout) && !layout.is_struct;
    free(layout.slots);
    return is_number;
}

void add_type_word(Label *type, Token word)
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

Label resolved_type(const char *source, Label type)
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
    if (strstr(source, "pragma pack"))
        return NULL;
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
    return count == 1 ? found : NULL;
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
            Label plain = resolved_type(source, type);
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
