/* Takes functions, values and statements out of a tidy source, whose indentation shows where they
 * end. */
#include <stdlib.h>
#include <string.h>

#include "kernel_file/definitions.h"
#include "reduce/reduction.h"
#include "reduce/tidy.h"

void remove_unused_functions(Reduction *reduction)
{
    const KernelFile *file = reduction->best;
    Text kernels = {0};
    for (size_t i = 0; i < file->test_count; i++)
        text_join(&kernels, " ", "%s", file->tests[i].kernel);
    char *rest = kernels.data ? source_for_kernels(file->source, kernels.data) : NULL;
    free(kernels.data);
    if (!rest || !offer_source(reduction, rest, KEEPS_MEANING))
        offer_source(reduction, reduction->best->source, KEEPS_MEANING);
    free(rest);
}

/* The commas of a list of values, from behind its opening brace, and last its closing brace. */
static const char **separators_of(const char *cursor, size_t *count)
{
    const char **separators = NULL;
    *count = 0;
    int depth = 1;
    for (Token token; depth && (token = next_token(&cursor)).length;) {
        depth += token_is(token, "(") + token_is(token, "{") - token_is(token, ")") -
                 token_is(token, "}");
        if (!depth || (depth == 1 && token_is(token, ","))) {
            separators = grow(separators, *count, sizeof *separators);
            separators[(*count)++] = token.start;
        }
    }
    return separators;
}

/* Behind the brace of the "= {" with that number, or NULL. */
static const char *table_numbered(const char *source, size_t number)
{
    for (Token token; (token = next_token(&source)).length;) {
        const char *ahead = source;
        if (token_is(token, "=") && token_is(next_token(&ahead), "{") && !number--)
            return ahead;
    }
    return NULL;
}

static bool shorten_table(Reduction *reduction, size_t number, bool keeps_half)
{
    const char *source = reduction->best->source;
    size_t count;
    const char **separators = separators_of(table_numbered(source, number), &count);
    char *rest = count > 2
                     ? format("%.*s%s", (int)(separators[keeps_half ? count / 2 - 1 : 0] - source),
                              source, separators[count - 1])
                     : NULL;
    size_t taken = reduction->taken;
    if (rest)
        offer_source(reduction, rest, CHANGES_MEANING);
    free(rest);
    free(separators);
    return reduction->taken > taken;
}

/* C fills the rest of a table with zeros. */
void shorten_tables(Reduction *reduction)
{
    for (size_t number = 0; table_numbered(reduction->best->source, number); number++)
        if (!shorten_table(reduction, number, false))
            while (shorten_table(reduction, number, true))
                continue;
}

/* Offsets in the source. A statement without a block has an empty body at its end. */
typedef struct {
    size_t start, body, body_end, end;
} Statement;

typedef struct {
    Statement *items;
    size_t count;
} Statements;

static size_t next_line(const char *source, size_t at)
{
    at += strcspn(source + at, "\n");
    return at + (source[at] == '\n');
}

static Statement statement_at(const char *source, size_t start, size_t indent)
{
    Statement statement = {start, .end = next_line(source, start)};
    while (source[statement.end]) {
        size_t own_indent = strspn(source + statement.end, " ");
        bool closes = own_indent == indent && source[statement.end + indent] == '}';
        if (own_indent <= indent && !closes)
            break;
        if (own_indent == indent + INDENT && !statement.body)
            statement.body = statement.end;
        if (closes && statement.body && !statement.body_end)
            statement.body_end = statement.end;
        statement.end = next_line(source, statement.end);
    }
    if (!statement.body_end)
        statement.body = statement.body_end = statement.end;
    return statement;
}

static Statements statements_at(const char *source, size_t depth)
{
    Statements found = {0};
    size_t indent = depth * INDENT;
    for (size_t at = 0; source[at];) {
        size_t own_indent = strspn(source + at, " ");
        if (own_indent == indent) {
            found.items = grow(found.items, found.count, sizeof(Statement));
            found.items[found.count] = statement_at(source, at, indent);
            at = found.items[found.count++].end;
            continue;
        }
        /* Not the rest of a long line. */
        do
            at = next_line(source, at);
        while (source[at] && strspn(source + at, " ") > own_indent + INDENT);
    }
    return found;
}

static void offer_without(Reduction *reduction, const Statement *statements, size_t count,
                          bool keeps_bodies)
{
    const char *source = reduction->best->source;
    Text rest = {0};
    size_t from = 0;
    for (const Statement *each = statements; each < statements + count; each++) {
        text_add_bytes(&rest, source + from, each->start - from);
        if (keeps_bodies)
            text_add_bytes(&rest, source + each->body, each->body_end - each->body);
        from = each->end;
    }
    text_add(&rest, "%s", source + from);
    offer_source(reduction, rest.data, CHANGES_MEANING);
    free(rest.data);
}

/* From the end, since a statement is needed by those behind it. */
static void remove_runs(Reduction *reduction, size_t depth, size_t length, bool keeps_bodies)
{
    for (size_t end = SIZE_MAX; end && has_time(&reduction->oracle);) {
        Statements all = statements_at(reduction->best->source, depth);
        end = MIN_OF(end, all.count);
        size_t taken = MIN_OF(length, end);
        end -= taken;
        if (taken && (!keeps_bodies || all.items[end].body < all.items[end].body_end))
            offer_without(reduction, all.items + end, taken, keeps_bodies);
        free(all.items);
    }
}

static size_t count_statements(const Reduction *reduction, size_t depth)
{
    Statements all = statements_at(reduction->best->source, depth);
    free(all.items);
    return all.count;
}

void remove_statements(Reduction *reduction)
{
    for (size_t depth = 0; count_statements(reduction, depth); depth++) {
        for (size_t length = count_statements(reduction, depth) / 2; length > 1; length /= 3)
            remove_runs(reduction, depth, length, false);
        remove_runs(reduction, depth, 1, false);
        if (depth)
            remove_runs(reduction, depth, 1, true);
    }
}
