/* No #if is evaluated here: each #include gives way to its file, and the driver's preprocessor
 * decides the rest as it would have. */
#include "kernel_file/includes.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "kernel_file/directives.h"
#include "kernel_file/options.h"

enum { DEEPEST_INCLUDE = 100, MOST_HEADERS = 1000, MOST_INCLUDES = 20000 };

typedef struct {
    const char *real_path, *text;
    const char *guard; /* the macro of its include guard, or "" */
    bool has_pragma_once;
    size_t number;
    /* It yields its contents the first time and nothing later: no one else defines its guard. */
    bool is_single;
    bool is_open, was_placed;
    /* The depth of the #if branch in which it is known to have been included, or -1. A single
     * header is left out there, or else a web of headers would grow exponentially. */
    int settled_depth;
} IncludedFile;

typedef struct {
    KernelFile *file;
    const Inclusion *inclusion;
    json_t *folders, *macros; /* the -I folders, and every name that has been #defined */
    IncludedFile **headers;
    size_t header_count, include_count;
    int nesting, condition_depth;
    Text source;
    Arena scratch;
} Expansion;

/* A position in one of the files. */
typedef struct {
    const char *path;
    const char *name; /* for compiler messages, so never an absolute path */
    unsigned line;
} Place;

static void place_text(Expansion *expansion, const char *text, Place place, bool has_own_guard);

static char *for_now(Expansion *expansion, char *block)
{
    return arena_keep(&expansion->scratch, block);
}

static const char *for_good(Expansion *expansion, char *block)
{
    return arena_keep(&expansion->file->arena, block);
}

static unsigned line_in_file(const Expansion *expansion, Place place)
{
    return place.line + (expansion->nesting ? 0 : expansion->inclusion->lines_before);
}

static void refuse(Expansion *expansion, Place place, const char *name, const char *cause)
{
    expansion->file->problem = for_good(
        expansion, format("%s:%u: #include %.200s: %s", place.path ? place.path : place.name,
                          line_in_file(expansion, place), name, cause));
}

static void emit(Expansion *expansion, const char *start, size_t length)
{
    if (!expansion->inclusion->only_looks)
        text_add_bytes(&expansion->source, start, length);
}

/* Adds a directive of our own, on a line of its own. */
PRINTF_LIKE(2) static void emit_line(Expansion *expansion, const char *pattern, ...)
{
    FORMAT_ARGUMENTS(line, pattern);
    Text *source = &expansion->source;
    if (source->length && source->data[source->length - 1] != '\n')
        emit(expansion, "\n", 1);
    if (source->length > 1 && source->data[source->length - 2] == '\\')
        emit(expansion, "\n", 1);
    emit(expansion, line, strlen(line));
    emit(expansion, "\n", 1);
    free(line);
}

static void emit_place(Expansion *expansion, Place place)
{
    char *name = valid_utf8(place.name, strlen(place.name));
    for (char *c = name; (c = strpbrk(c, "\\\"\n")) != NULL;)
        *c = *c == '\\' ? '/' : '_';
    emit_line(expansion, "#line %u \"%s\"", place.line, name);
    free(name);
}

void add_used_path(KernelFile *file, const char *path)
{
    char *real = arena_keep(&file->arena, real_path(path));
    if (real) {
        file->used_paths = grow(file->used_paths, file->used_path_count, sizeof real);
        file->used_paths[file->used_path_count++] = real;
    }
}

static IncludedFile *add_header(Expansion *expansion, const char *real, const char *text)
{
    IncludedFile *header = arena_keep(&expansion->scratch, allocate(sizeof *header));
    *header = (IncludedFile){real,
                             text,
                             for_now(expansion, token_text(include_guard(text))),
                             has_pragma_once(text),
                             expansion->header_count,
                             .settled_depth = -1};
    header->is_single = *header->guard ? !get(expansion->macros, header->guard) &&
                                             !strstr(expansion->file->options, header->guard)
                                       : header->has_pragma_once;
    expansion->headers = grow(expansion->headers, expansion->header_count, sizeof header);
    return expansion->headers[expansion->header_count++] = header;
}

/* Reads each file once. NULL after a problem. */
static IncludedFile *load_header(Expansion *expansion, const char *path, Label *problem)
{
    const char *real = for_now(expansion, real_path(path));
    real = real ? real : path;
    for (size_t i = 0; i < expansion->header_count; i++)
        if (equal(expansion->headers[i]->real_path, real))
            return expansion->headers[i];
    *problem = label("a program may include %d files", MOST_HEADERS);
    const char *text = expansion->header_count <= MOST_HEADERS
                           ? for_now(expansion, read_text(path, LARGEST_KERNEL_FILE, problem))
                           : NULL;
    if (!text)
        return NULL;
    add_used_path(expansion->file, path);
    if (expansion->inclusion->digest)
        digest_add(expansion->inclusion->digest, text, strlen(text) + 1);
    return add_header(expansion, real, text);
}

static const char *if_file(Expansion *expansion, char *path)
{
    if (is_file(path))
        return for_now(expansion, path);
    free(path);
    return NULL;
}

static bool is_same_file(Expansion *expansion, const char *a, const char *b)
{
    const char *real_a = for_now(expansion, real_path(a)),
               *real_b = for_now(expansion, real_path(b));
    return real_a && real_b && equal(real_a, real_b);
}

typedef struct {
    const char *path; /* NULL where it is nowhere */
    bool is_left_to_driver;
} Found;

/* A header looks beside itself first, as in C. The program looks there last: a driver, which gets
 * it as a string, would find the file in an -I folder. */
static Found find_header(Expansion *expansion, Place place, const char *name, bool is_quoted)
{
    if (is_absolute_path(name))
        return (Found){if_file(expansion, copy_text(name))};
    const char *beside =
        is_quoted && place.path ? if_file(expansion, path_beside(place.path, name)) : NULL;
    if (beside && expansion->nesting)
        return (Found){beside};
    FOR_EACH (folder, expansion->folders) {
        const char *path = if_file(expansion, format("%s/%s", text_of_json(folder), name));
        if (path && !(beside && is_same_file(expansion, path, beside)))
            return (Found){path, !is_absolute_path(path) && !expansion->inclusion->takes_all};
        if (path)
            break;
    }
    return (Found){beside};
}

static void add_missing(Expansion *expansion, Place place, const char *name)
{
    KernelFile *file = expansion->file;
    file->missing_includes =
        grow(file->missing_includes, file->missing_include_count, sizeof(MissingInclude));
    file->missing_includes[file->missing_include_count++] = (MissingInclude){
        for_good(expansion, copy_text(name)), for_good(expansion, copy_text(place.name)),
        line_in_file(expansion, place)};
}

static void place_contents(Expansion *expansion, IncludedFile *header, Place start)
{
    /* #pragma once means nothing in the one text that the driver gets, so a guard stands in. */
    if (header->has_pragma_once) {
        Label guard = label("INCLUDED_%zu_%s", header->number,
                            digest_label(header->text, strlen(header->text)).text);
        emit_line(expansion, "#ifndef %s\n#define %s", guard.text, guard.text);
    }
    emit_place(expansion, start);
    header->is_open = header->was_placed = true;
    expansion->nesting++;
    place_text(expansion, header->text, start, header->is_single && *header->guard);
    expansion->nesting--;
    header->is_open = false;
    header->settled_depth = header->is_single ? expansion->condition_depth : -1;
    if (header->has_pragma_once)
        emit_line(expansion, "#endif");
}

static void place_header(Expansion *expansion, Place place, const char *name, const char *path)
{
    Label problem;
    IncludedFile *header = load_header(expansion, path, &problem);
    const char *shown = is_absolute_path(name) ? base_name(name) : name;
    if (!header)
        refuse(expansion, place, name, problem.text);
    else if (expansion->nesting == DEEPEST_INCLUDE)
        refuse(expansion, place, name, "includes are nested more than 100 deep");
    else if (header->is_open && !*header->guard && !header->has_pragma_once)
        emit_line(expansion, "#error \"%s includes itself and has no include guard\"", shown);
    else if (!header->is_open && header->settled_depth < 0 &&
             !(header->was_placed && expansion->inclusion->only_looks))
        place_contents(expansion, header, (Place){path, shown, 1});
    if (!expansion->file->problem && expansion->source.length > LARGEST_KERNEL_FILE)
        refuse(expansion, place, name, "the program grows larger than the limit of 16 MiB");
}

static bool has_absolute_folder(const Expansion *expansion)
{
    FOR_EACH (folder, expansion->folders)
        if (is_absolute_path(text_of_json(folder)))
            return true;
    return false;
}

/* For `#include HEADER` and `#include QUOTED(FOLDER/name.h)`, where -D gives HEADER or FOLDER. The
 * second form is taken for one that only adds quotes. NULL unless a file of that name is there. */
static const char *name_from_options(Expansion *expansion, Place place, const Directive *directive)
{
    bool is_call = token_is(directive->second_operand, "(");
    const char *cursor = is_call ? directive->second_operand.start + 1 : directive->operand.start;
    Text name = {0};
    for (Token token; !ends_line(token = next_token(&cursor)) && !token_is(token, ")");) {
        const char *word = for_now(expansion, token_text(token));
        if (get(expansion->macros, word)) { /* the source has a say in it */
            free(name.data);
            return NULL;
        }
        const char *value = for_now(expansion, value_of_macro(expansion->file->options, word));
        text_add(&name, "%s", value ? value : word);
    }
    const char *whole = for_now(expansion, text_finish(&name));
    return find_header(expansion, place, whole, true).path ? whole : NULL;
}

/* False where the directive stays, for the driver. */
static bool replace_include(Expansion *expansion, Place place, const Directive *directive)
{
    const char *name = for_now(expansion, included_name(directive));
    if (++expansion->include_count > MOST_INCLUDES) {
        refuse(expansion, place, name ? name : "", "a program may have 20,000 includes");
        return false;
    }
    if (!name && expansion->inclusion->takes_all)
        name = name_from_options(expansion, place, directive);
    if (!name) {
        if (expansion->inclusion->takes_all && has_absolute_folder(expansion))
            refuse(expansion, place, for_now(expansion, token_text(directive->operand)),
                   "a macro names the file, so it would not be found on another machine");
        return false;
    }
    bool is_quoted = *directive->operand.start != '<';
    Found found = find_header(expansion, place, name, is_quoted);
    if (!found.path && is_quoted)
        add_missing(expansion, place, name);
    else if (found.is_left_to_driver)
        add_used_path(expansion->file, found.path);
    else if (found.path)
        place_header(expansion, place, name, found.path);
    return found.path && !found.is_left_to_driver;
}

static void unsettle_headers(Expansion *expansion, int from_depth)
{
    for (size_t i = 0; i < expansion->header_count; i++)
        if (expansion->headers[i]->settled_depth >= from_depth)
            expansion->headers[i]->settled_depth = -1;
}

static void follow_macro(Expansion *expansion, const Directive *directive)
{
    char *macro = token_text(directive->operand);
    if (token_is(directive->name, "define"))
        json_object_set_new_nocheck(expansion->macros, macro, json_true());
    else
        for (size_t i = 0; i < expansion->header_count; i++)
            if (equal(expansion->headers[i]->guard, macro))
                expansion->headers[i]->settled_depth = -1;
    free(macro);
}

static void follow_numbering(Expansion *expansion, const Directive *directive, Place *place)
{
    Token name = directive->second_operand;
    unsigned long line = strtoul(directive->operand.start, NULL, 10);
    place->line = line ? (unsigned)line : place->line;
    if (name.length > 2 && *name.start == '"')
        place->name = for_now(expansion, token_text((Token){name.start + 1, name.length - 2}));
}

static void place_text(Expansion *expansion, const char *text, Place place, bool has_own_guard)
{
    const int outer_depth = expansion->condition_depth;
    int depth = has_own_guard ? -1 : 0; /* such a guard's #if is as good as true */
    bool has_grown = false;
    const char *rest = text, *cursor = text;
    for (Directive next; !expansion->file->problem && (next = next_directive(&cursor)).start;) {
        emit(expansion, rest, (size_t)(next.start - rest));
        place.line += count_lines(rest, next.start);
        bool is_replaced = token_is(next.name, "include")
                               ? replace_include(expansion, place, &next)
                               : expansion->nesting && is_pragma_once(&next);
        if (!is_replaced)
            emit(expansion, next.start, (size_t)(next.end - next.start));
        place.line += count_lines(next.start, next.end);
        rest = next.end;

        if (token_is(next.name, "line"))
            follow_numbering(expansion, &next, &place);
        if (token_is(next.name, "define") || token_is(next.name, "undef"))
            follow_macro(expansion, &next);
        if (ends_branch(&next) && depth > 0)
            unsettle_headers(expansion, expansion->condition_depth);
        depth += opens_condition(&next) - token_is(next.name, "endif");
        expansion->condition_depth = outer_depth + MAX_OF(depth, 0);
        /* A #line in a branch that is not taken does nothing, so it is said again after each. */
        has_grown |= is_replaced;
        if (is_replaced || (has_grown && ends_branch(&next)))
            emit_place(expansion, place);
    }
    emit(expansion, rest, strlen(rest));
    expansion->condition_depth = outer_depth;
}

void place_includes(KernelFile *file, const Inclusion *inclusion)
{
    Expansion expansion = {file, inclusion, include_folders(file->options), json_object()};
    const char *path = inclusion->path;
    /* A header may include the program itself. */
    const char *real =
        path && strstr(inclusion->text, "include") ? for_now(&expansion, real_path(path)) : NULL;
    if (real)
        add_header(&expansion, real, inclusion->text)->is_open = true;
    place_text(&expansion, inclusion->text, (Place){path, base_name(path ? path : file->name), 1},
               false);
    if (!inclusion->only_looks && !file->problem)
        file->source =
            for_good(&expansion, reallocate(expansion.source.data, expansion.source.length + 1));
    else
        free(expansion.source.data);
    free(expansion.headers);
    json_decref(expansion.folders);
    json_decref(expansion.macros);
    arena_free(&expansion.scratch);
}
