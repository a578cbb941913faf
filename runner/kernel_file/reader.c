/* Divides a file into its header and its program, and reads both. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "kernel_file/includes.h"
#include "kernel_file/options.h"
#include "kernel_file/parser.h"
#include "kernel_file/tokens.h"

/* Doxygen's comments open as a header does, so the header is the one that holds a section. */
static char *find_header(Parser *parser, char *text)
{
    char *opening = NULL, *closed_opening = NULL;
    unsigned number = 1, stray_section = 0;
    for (char *line = text; *line; number++) {
        char *end = line + strcspn(line, "\n");
        bool is_comment = opening && line[strspn(line, " \t")] == '#';
        for (char *at = line; at < end && !is_comment; at++) {
            if (starts_with(at, "/*!"))
                opening = at;
            if (starts_with(at, "!*/") && !closed_opening &&
                (at == line || isblank((unsigned char)at[-1])))
                closed_opening = opening;
            const char *entry = at == opening ? at + 3 : at == line ? line : "";
            if (!opens_section(entry, "config") && !opens_section(entry, "test"))
                continue;
            if (opening)
                return opening;
            stray_section = stray_section ? stray_section : number;
        }
        line = end + (*end != '\0');
    }
    /* A misspelt header must not pass as a file that only has to build. */
    if (stray_section) {
        parser->line = stray_section;
        reject(parser, "this section is outside a header, which begins with '/*!'");
    }
    return closed_opening;
}

static void parse_text(Parser *parser, char *text)
{
    KernelFile *file = parser->file;
    if (has_file_ending(file->name, ".program_test")) {
        file->has_header = true;
        parse_header(parser, text, 0);
        return;
    }
    char *start = find_header(parser, text);
    if (!start) {
        if (!text[strspn(text, " \t\n")])
            reject(parser, "the file is empty");
        file->about.asks = "Does the program build?";
        parser->program = text;
        return;
    }
    file->has_header = true;
    parser->line = 1 + count_lines(text, start);
    char *end = strstr(start + 3, "!*/");
    if (!end)
        reject(parser, "the header that begins here has no closing '!*/'");
    /* The driver gets the program without its header, and its messages keep the file's lines. */
    const char *rest = end + 3 + strspn(end + 3, "\n");
    Label numbering = label("#line %u\n", 1 + count_lines(text, rest));
    parser->program =
        temporary(parser, format("%.*s%s%s%s", (int)(start - text), text, start > text ? "\n" : "",
                                 starts_with(rest, "#line ") ? "" : numbering.text, rest));
    *end = '\0';
    parse_header(parser, start + 3, parser->line - 1);
}

static void finish_program(Parser *parser)
{
    KernelFile *file = parser->file;
    file->portable_options = kept(parser, without_absolute_folders(file->options));
    if (!parser->program && parser->extent == READ_ALL)
        reject(parser,
               "there is no program: give program_source_file or a [program source] section");
    if (!parser->program)
        return;
    Inclusion inclusion = {
        .text = parser->program,
        .path = file->source_path ? file->source_path : file->name,
        .lines_before = file->source_path ? 0 : parser->program_line,
        .only_looks = parser->extent != READ_ALL,
        .digest = parser->extent == READ_CONFIG ? &parser->digest : NULL,
    };
    place_includes(file, &inclusion);
    if (file->source)
        find_null_pointers(file);
}

static void parse_or_reject(Parser *parser, char *text)
{
    if (setjmp(parser->escape))
        return;
    parse_text(parser, text);
    finish_program(parser);
}

/* Takes over the text. The file keeps copies of the little that it needs of it. */
static KernelFile *parse_own_text(const char *path, char *text, Extent extent)
{
    KernelFile *file = new_kernel_file(path);
    Parser parser = {file, extent, .line = 1, .data_files = json_object(), .digest = EMPTY_DIGEST};
    if (extent == READ_CONFIG)
        digest_add(&parser.digest, text, strlen(text));
    parse_or_reject(&parser, temporary(&parser, text));
    finish_lists(&parser); /* a malformed file is listed too */
    if (extent == READ_CONFIG)
        file->revision = digest_text(parser.digest);
    json_decref(parser.data_files);
    arena_free(&parser.scratch);
    return file;
}

KernelFile *parse_kernel_file(const char *path, const char *text, Extent extent)
{
    return parse_own_text(path, copy_text(text), extent);
}

KernelFile *read_kernel_file(const char *path, Extent extent)
{
    Label problem;
    char *text = read_text(path, LARGEST_KERNEL_FILE, &problem);
    if (text)
        return parse_own_text(path, text, extent);
    KernelFile *file = new_kernel_file(path);
    file->problem = arena_keep(&file->arena, format("%s: %s", path, problem.text));
    return file;
}
