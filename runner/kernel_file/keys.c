/* What each key of a header sets. A repeated list adds up; of any other key the last one counts, as
 * in piglit. */
#include <string.h>

#include "base/digest.h"
#include "kernel_file/includes.h"
#include "kernel_file/parser.h"
#include "kernel_file/pattern.h"

enum { LONGEST_CONTINUED_FIELD = 8192 };

static const char launch_keys[] =
    "name kernel_name dimensions global_size local_size global_offset expect_test_fail";
static const char test_keys[] = "arg_in arg_out";
static const char config_keys[] =
    "clc_version_min clc_version_max build_options program_source_file require_device_extensions "
    "require_platform_extensions require_device_features need_image_support expect_build_fail "
    "device_regex platform_regex";
static const char own_keys[] = "asks story source rule tags control_of judge needs";

static void add_to_list(Parser *parser, ListKey list, const char *value)
{
    text_join(&parser->lists[list], " ", "%s", value);
}

/* Items are separated by spaces or commas. NULL after the last. */
static char *next_item(char **cursor)
{
    char *item;
    while ((item = next_field(cursor, " \t\r,")) != NULL && !*item)
        continue;
    return item;
}

static void add_items(Parser *parser, ListKey list, char *value)
{
    for (const char *item; (item = next_item(&value)) != NULL;)
        add_to_list(parser, list, item);
}

void finish_lists(Parser *parser)
{
    KernelFile *file = parser->file;
    const char **fields[LIST_COUNT] = {
        [LIST_ASKS] = &file->about.asks,
        [LIST_STORY] = &file->about.story,
        [LIST_SOURCE] = &file->about.source,
        [LIST_OPTIONS] = &file->options,
        [LIST_DEVICE_EXTENSIONS] = &file->device_extensions,
        [LIST_PLATFORM_EXTENSIONS] = &file->platform_extensions,
        [LIST_FEATURES] = &file->features,
    };
    for (size_t list = 0; list < LIST_COUNT; list++)
        if (parser->lists[list].data)
            *fields[list] = trim(kept(parser, text_finish(&parser->lists[list])));
}

static Range parse_range(Parser *parser, const char *key, char *value)
{
    Range range = NULL_RANGE;
    if (equal(value, "NULL") || equal(value, "null"))
        return range;
    for (const char *word; (word = next_word(&value)) != NULL; range.dims++) {
        if (range.dims == MAX_DIMS)
            reject(parser, "%s takes at most three numbers", key);
        range.size[range.dims] = parse_size(parser, word, key);
    }
    return range;
}

static void set_launch_key(Parser *parser, const char *key, char *value)
{
    FileTest *test = parser->test ? parser->test : &parser->defaults;
    if (equal(key, "name"))
        test->name = kept(parser, copy_text(value));
    else if (equal(key, "kernel_name"))
        test->kernel = kept(parser, copy_text(value));
    else if (equal(key, "global_size"))
        test->global = parse_range(parser, key, value);
    else if (equal(key, "local_size"))
        test->local = parse_range(parser, key, value);
    else if (equal(key, "global_offset"))
        test->offset = parse_range(parser, key, value);
    else if (equal(key, "expect_test_fail"))
        test->expects_wrong_data = parse_flag(parser, value);
    else if (equal(value, "1") || equal(value, "2") || equal(value, "3"))
        test->dims = (unsigned)(*value - '0');
    else
        reject(parser, "dimensions must be 1, 2 or 3, not '%.40s'", value);
}

static unsigned parse_c_version(Parser *parser, const char *key, const char *value)
{
    uint64_t version = parse_size(parser, value, label("%s (12 for OpenCL C 1.2)", key).text);
    if (version < 10 || version > 99)
        reject(parser, "%s has two digits, as 12 for OpenCL C 1.2", key);
    return (unsigned)version * 10;
}

static const char *parse_pattern(Parser *parser, const char *key, const char *value)
{
    if (!pattern_is_supported(value))
        reject(parser, "%s may use only . * + ? ^ $ | \\ and [...]", key);
    return kept(parser, copy_text(value));
}

void set_program(Parser *parser, const char *program)
{
    if (parser->program_line)
        reject(parser, "a program is given here and on line %u. Keep one", parser->program_line);
    parser->program = program;
    parser->program_line = parser->line;
}

static void read_program(Parser *parser, const char *name)
{
    KernelFile *file = parser->file;
    file->source_path = kept(parser, path_beside(file->name, name));
    Label problem;
    char *program = temporary(parser, read_text(file->source_path, LARGEST_KERNEL_FILE, &problem));
    if (!program)
        reject(parser, "program_source_file %s: %s", name, problem.text);
    set_program(parser, program);
    add_used_path(file, file->source_path);
    if (parser->extent == READ_CONFIG)
        digest_add(&parser->digest, program, strlen(program));
}

static void set_config_key(Parser *parser, const char *key, char *value)
{
    KernelFile *file = parser->file;
    if (equal(key, "build_options"))
        add_to_list(parser, LIST_OPTIONS, value);
    else if (equal(key, "require_device_extensions"))
        add_items(parser, LIST_DEVICE_EXTENSIONS, value);
    else if (equal(key, "require_platform_extensions"))
        add_items(parser, LIST_PLATFORM_EXTENSIONS, value);
    else if (equal(key, "require_device_features"))
        add_items(parser, LIST_FEATURES, value);
    else if (equal(key, "clc_version_min"))
        file->oldest_c_version = parse_c_version(parser, key, value);
    else if (equal(key, "clc_version_max"))
        file->newest_c_version = parse_c_version(parser, key, value);
    else if (equal(key, "need_image_support"))
        file->needs_images = parse_flag(parser, value);
    else if (equal(key, "expect_build_fail"))
        file->expects_build_failure = parse_flag(parser, value);
    else if (equal(key, "device_regex"))
        file->device_pattern = parse_pattern(parser, key, value);
    else if (equal(key, "platform_regex"))
        file->platform_pattern = parse_pattern(parser, key, value);
    else
        read_program(parser, value);
}

void set_key(Parser *parser, const char *key, char *value)
{
    const char *keys = parser->test ? test_keys : config_keys;
    if (strchr(key, ' ') || (!has_word(launch_keys, key) && !has_word(keys, key)))
        reject_word(parser, parser->test ? "key of [test]" : "key of [config]", key,
                    temporary(parser, format("%s %s", launch_keys, keys)));
    if (has_word(launch_keys, key))
        set_launch_key(parser, key, value);
    else if (parser->test)
        add_argument(parser, value, equal(key, "arg_out"));
    else
        set_config_key(parser, key, value);
}

static Rule parse_rule(Parser *parser, const char *id)
{
    if (rule_from_id(id))
        return rule_from_id(id);
    Text ids = {0};
    for (int rule = RULE_NONE + 1; rule < RULE_COUNT; rule++)
        text_join(&ids, " ", "%s", rule_id((Rule)rule));
    reject_word(parser, "rule", id, temporary(parser, text_finish(&ids)));
}

static void add_needs(Parser *parser, char *value)
{
    for (const char *need; (need = next_item(&value)) != NULL;) {
        if (equal(need, "full-profile"))
            parser->file->needs_full_profile = true;
        else if (equal(need, "subnormals"))
            parser->file->needs_float_subnormals = true;
        else if (equal(need, "half-subnormals"))
            parser->file->needs_half_subnormals = true;
        else
            reject_word(parser, "need", need, "full-profile subnormals half-subnormals");
    }
}

static void continue_field(Parser *parser, const char *key, const char *value)
{
    ListKey list = equal(key, "asks") ? LIST_ASKS : equal(key, "story") ? LIST_STORY : LIST_SOURCE;
    if (parser->lists[list].length > LONGEST_CONTINUED_FIELD)
        reject(parser, "the field '%s' is longer than 8 KiB", key);
    add_to_list(parser, list, value);
}

/* Our own fields stand in comments, where piglit ignores them. */
void set_own_key(Parser *parser, const char *key, char *value)
{
    KernelFile *file = parser->file;
    if (parser->test && equal(key, "name")) {
        set_launch_key(parser, key, value);
    } else if (parser->test) {
        reject(parser, "'#@' fields belong before the first [test]");
    } else if (!has_word(own_keys, key) || strchr(key, ' ')) {
        reject_word(parser, "field", key, own_keys);
    } else if (has_word("asks story source", key)) {
        continue_field(parser, key, value);
    } else if (equal(key, "needs")) {
        add_needs(parser, value);
    } else if (equal(key, "tags")) {
        if (!equal(value, "may-stall"))
            reject_word(parser, "tag", value, "may-stall");
        file->about.tags |= MAY_STALL;
    } else if (equal(key, "judge")) {
        if (!equal(value, "loosely") && !equal(value, "may-be-refused"))
            reject_word(parser, "way to judge", value, "loosely may-be-refused");
        file->leniency = equal(value, "loosely") ? LOOSELY : MAY_BE_REFUSED;
    } else if (equal(key, "rule")) {
        file->about.rule = parse_rule(parser, value);
    } else {
        file->about.control_of = kept(parser, copy_text(value));
    }
}
