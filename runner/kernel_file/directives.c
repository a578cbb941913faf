#include "kernel_file/directives.h"

#include <string.h>

Directive next_directive(const char **cursor)
{
    Directive directive = {0};
    for (Token first; !directive.start && (first = next_token(cursor)).length;) {
        Token tokens[4] = {first, {"", 0}, {"", 0}, {"", 0}};
        size_t count = 1;
        for (Token token = first; !ends_line(token); count++) {
            token = next_token(cursor);
            if (count < 4)
                tokens[count] = token;
        }
        if (token_is(first, "#"))
            directive = (Directive){first.start, *cursor,   tokens[1],
                                    tokens[2],   tokens[3], directive.follows_code};
        else
            directive.follows_code |= !ends_line(first);
    }
    return directive;
}

bool opens_condition(const Directive *directive)
{
    return starts_with(directive->name.start, "if");
}

bool ends_branch(const Directive *directive)
{
    return starts_with(directive->name.start, "el") || token_is(directive->name, "endif");
}

bool is_pragma_once(const Directive *directive)
{
    return token_is(directive->name, "pragma") && token_is(directive->operand, "once");
}

char *included_name(const Directive *directive)
{
    const char *start = directive->operand.start;
    if (*start != '"' && *start != '<')
        return NULL;
    size_t length = strcspn(start + 1, *start == '"' ? "\"\n" : ">\n");
    bool is_closed = start[1 + length] == '"' || start[1 + length] == '>';
    return is_closed ? token_text((Token){start + 1, length}) : NULL;
}

bool has_pragma_once(const char *source)
{
    Directive directive;
    while ((directive = next_directive(&source)).start && !is_pragma_once(&directive))
        continue;
    return directive.start != NULL;
}

/* The X of "#ifndef X", "#if !defined X" or "#if !defined(X)". */
static Token macro_tested_by(const Directive *test)
{
    const Token none = {"", 0};
    if (token_is(test->name, "ifndef"))
        return test->operand;
    if (!token_is(test->operand, "!") || !token_is(test->second_operand, "defined"))
        return none;
    const char *at = test->second_operand.start + test->second_operand.length;
    Token macro = next_token(&at);
    if (token_is(macro, "(")) {
        macro = next_token(&at);
        next_token(&at);
    }
    return ends_line(next_token(&at)) ? macro : none;
}

Token include_guard(const char *source)
{
    const Token none = {"", 0};
    Directive test = next_directive(&source), next = next_directive(&source);
    if (!test.start || !next.start || test.follows_code || !opens_condition(&test))
        return none;
    Token macro = macro_tested_by(&test);
    if (!token_is(next.name, "define") || next.operand.length != macro.length ||
        strncmp(next.operand.start, macro.start, macro.length) != 0)
        return none;
    for (int depth = 1; depth; depth += opens_condition(&next) - token_is(next.name, "endif")) {
        next = next_directive(&source);
        if (!next.start || (depth == 1 && ends_branch(&next) && !token_is(next.name, "endif")))
            return none;
    }
    next = next_directive(&source);
    return next.start || next.follows_code ? none : macro;
}
