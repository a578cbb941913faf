#include "reduce/tidy.h"

#include <string.h>

#include "kernel_file/tokens.h"

enum { LINE_WIDTH = 100 };

typedef struct {
    Text text;
    size_t line_start;
    int blocks, brackets; /* that are open; the braces of a list of values are brackets */
    Token last;
} Page;

static bool is_at_line_start(const Page *page)
{
    return page->text.length == page->line_start;
}

static void end_line(Page *page)
{
    if (!is_at_line_start(page))
        text_add(&page->text, "\n");
    page->line_start = page->text.length;
}

static void add_token(Page *page, Token token, bool may_break)
{
    bool has_space = token.start != page->last.start + page->last.length;
    int depth = page->blocks;
    if (may_break && has_space &&
        page->text.length - page->line_start + token.length >= LINE_WIDTH) {
        end_line(page);
        depth += 2;
    }
    text_add(&page->text, "%*s", is_at_line_start(page) ? INDENT * depth : has_space, "");
    text_add_bytes(&page->text, token.start, token.length);
    page->last = token;
}

static void add_directive(Page *page, Token token, const char **cursor)
{
    const char *ahead = *cursor;
    bool is_kept = !token_is(next_token(&ahead), "line");
    Token last = page->last;
    if (is_kept)
        end_line(page);
    for (; !ends_line(token); token = next_token(cursor))
        if (is_kept)
            add_token(page, token, false);
    if (is_kept)
        end_line(page);
    page->last = last;
}

static void add_code(Page *page, Token token, const char *cursor)
{
    bool is_in_brackets = page->brackets > 0;
    bool opens_block = token_is(token, "{") && !is_in_brackets && !token_is(page->last, "=");
    bool closes_block = token_is(token, "}") && !is_in_brackets && page->blocks;
    if (closes_block) {
        end_line(page);
        page->blocks--;
    }
    add_token(page, token, true);
    if (opens_block)
        page->blocks++;
    else if (token.length == 1 && strchr("([{", *token.start))
        page->brackets++;
    else if (token.length == 1 && strchr(")]}", *token.start) && is_in_brackets)
        page->brackets--;

    const char *after = cursor;
    Token next = closes_block ? next_token(&after) : (Token){0};
    bool goes_on = token_is(next, ";") || token_is(next_code(&cursor), "else") ||
                   (is_name(next) && token_is(next_token(&after), ";"));
    if (opens_block || (closes_block && !goes_on) || (token_is(token, ";") && !is_in_brackets))
        end_line(page);
}

char *tidy_source(const char *source)
{
    if (strstr(source, "__LINE__"))
        return copy_text(source);
    Page page = {.last = {source}};
    for (Token token; (token = next_token(&source)).length;) {
        if (token_is(token, "#"))
            add_directive(&page, token, &source);
        else if (!token_is(token, "\n"))
            add_code(&page, token, source);
    }
    end_line(&page);
    return text_finish(&page.text);
}
