/* Writes a file's keys and program. Where piglit is stricter than our reader, it has its way. */
#include "kernel_file/writer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "kernel_file/includes.h"
#include "kernel_file/options.h"
#include "kernel_file/writing.h"

enum { FIELD_WIDTH = 88 };

void cannot_write(Writer *writer, const char *cause, ...)
{
    FORMAT_ARGUMENTS(text, cause);
    if (writer->problem)
        free(text);
    else
        writer->problem = text;
}

/* What keeps a value from being read back, or NULL. A '#@' field has no comment and no sequel. */
static const char *obstacle_in(const char *value, bool is_own_field)
{
    size_t length = strlen(value);
    if (strpbrk(value, "\r\n"))
        return "holds a line break";
    if (strstr(value, "*/"))
        return "holds '*/', which would end the header";
    if (strstr(value, "\xc2\xa0"))
        return "holds a no-break space";
    if (length && (isspace((unsigned char)*value) || isspace((unsigned char)value[length - 1])))
        return "begins or ends with a space";
    if (!is_own_field && strchr(value, '#'))
        return "holds '#', which would start a comment";
    if (!is_own_field && ends_with(value, "\\"))
        return "ends with '\\', which would continue the line";
    return NULL;
}

static void check_value(Writer *writer, const char *key, const char *value)
{
    const char *obstacle = obstacle_in(value, starts_with(key, "#@"));
    if (obstacle)
        cannot_write(writer, "the value of '%s' %s", key, obstacle);
}

static void write_key(Writer *writer, const char *key, const char *value)
{
    if (!value)
        return;
    check_value(writer, key, value);
    text_add(&writer->text, "%s:%s%s\n", key, *value ? " " : "", value);
}

static void write_list(Writer *writer, const char *key, const char *value)
{
    write_key(writer, key, value && *value ? value : NULL);
}

static void write_flag(Writer *writer, const char *key, bool is_set, const char *value)
{
    write_key(writer, key, is_set ? value : NULL);
}

/* The reader joins the lines with one space, so only a lone space can become a break. */
static void write_prose(Writer *writer, const char *key, const char *value)
{
    if (!value)
        return;
    check_value(writer, key, value);
    size_t start = 0, lone_space = 0;
    for (size_t i = 1; *value && value[i]; i++) {
        if (value[i] == ' ' && isgraph((unsigned char)value[i - 1]) &&
            isgraph((unsigned char)value[i + 1]))
            lone_space = i;
        if (i - start >= FIELD_WIDTH && lone_space > start) {
            text_add(&writer->text, "%s: %.*s\n", key, (int)(lone_space - start), value + start);
            start = lone_space + 1;
        }
    }
    write_key(writer, key, value + start);
}

static void write_own_fields(Writer *writer, const KernelFile *file)
{
    write_prose(writer, "#@ asks", file->about.asks);
    write_prose(writer, "#@ story", file->about.story);
    write_prose(writer, "#@ source", file->about.source);
    write_key(writer, "#@ rule", rule_id(file->about.rule));
    write_key(writer, "#@ control_of", file->about.control_of);
    write_flag(writer, "#@ tags", file->about.tags & MAY_STALL, "may-stall");
    write_flag(writer, "#@ judge", file->leniency == LOOSELY, "loosely");
    write_flag(writer, "#@ judge", file->leniency == MAY_BE_REFUSED, "may-be-refused");
    write_flag(writer, "#@ needs", file->needs_full_profile, "full-profile");
    write_flag(writer, "#@ needs", file->needs_float_subnormals, "subnormals");
    write_flag(writer, "#@ needs", file->needs_half_subnormals, "half-subnormals");
    if (file->leniency == MAY_BE_ABORTED || file->leniency == OVER_THE_LIMIT ||
        (file->about.tags & ~(unsigned)MAY_STALL))
        cannot_write(writer, "only a C case can have this leniency or tag");
}

static void write_config(Writer *writer, const KernelFile *file)
{
    text_add(&writer->text, "[config]\n");
    write_flag(writer, "clc_version_min", file->oldest_c_version,
               label("%u", file->oldest_c_version / 10).text);
    write_flag(writer, "clc_version_max", file->newest_c_version,
               label("%u", file->newest_c_version / 10).text);
    char *options = without_absolute_folders(file->options ? file->options : "");
    write_list(writer, "build_options", options);
    free(options);
    write_list(writer, "require_device_extensions", file->device_extensions);
    write_list(writer, "require_platform_extensions", file->platform_extensions);
    write_list(writer, "require_device_features", file->features);
    write_list(writer, "device_regex", file->device_pattern);
    write_list(writer, "platform_regex", file->platform_pattern);
    write_flag(writer, "need_image_support", file->needs_images, "true");
    write_flag(writer, "expect_build_fail", file->expects_build_failure, "true");
}

/* piglit wants three numbers. */
static void write_range(Writer *writer, const char *key, Range range, unsigned dims)
{
    if (range.dims && range.dims != dims)
        cannot_write(writer, "%s has %u dimensions, and global_size has %u", key, range.dims, dims);
    text_add(&writer->text, "%s:%s", key, range.dims ? "" : " NULL");
    for (unsigned d = 0; range.dims && d < MAX_DIMS; d++)
        text_add(&writer->text, " %" PRIu64, d < range.dims ? range.size[d] : 0);
    text_add(&writer->text, "\n");
}

static void write_test(Writer *writer, const FileTest *test, size_t number)
{
    text_add(&writer->text, "\n[test]\n");
    Label numbered = label("test %zu", number);
    const char *name = test->name ? test->name : numbered.text;
    bool suits_piglit = *name && !strpbrk(name, "/%") && !obstacle_in(name, false);
    write_key(writer, suits_piglit ? "name" : "#@ name", name);
    write_key(writer, "kernel_name", test->kernel);
    unsigned dims = test->global.dims;
    write_flag(writer, "dimensions", dims, label("%u", dims).text);
    write_range(writer, "global_size", test->global, dims);
    write_range(writer, "local_size", test->local, dims); /* piglit's default is not NULL */
    if (test->offset.dims)
        write_range(writer, "global_offset", test->offset, dims);
    write_flag(writer, "expect_test_fail", test->expects_wrong_data, "true");
    for (size_t i = 0; i < test->argument_count && !writer->problem; i++)
        write_argument(writer, test, &test->arguments[i]);
}

/* The reader numbers the program's lines anew, which is right unless the program looks at them. */
static void write_source(Writer *writer, const char *source)
{
    if (strstr(source, "__LINE__")) {
        text_add(&writer->text, "%s%s", starts_with(source, "#line ") ? "" : "#line 1\n", source);
        return;
    }
    while (starts_with(source += strspn(source, "\n"), "#line ")) {
        const char *after_number = source + strlen("#line ");
        after_number += strspn(after_number, "0123456789");
        if (*after_number != '\n')
            break;
        source = after_number;
    }
    text_add(&writer->text, "%s", source);
}

static char *with_line_feeds(const char *source)
{
    Text text = {0};
    for (; *source; source++)
        if (!starts_with(source, "\r\n"))
            text_add_bytes(&text, *source == '\r' ? "\n" : source, 1);
    return text_finish(&text);
}

static void write_program(Writer *writer, const KernelFile *file)
{
    KernelFile *whole = new_kernel_file(file->name ? file->name : "program");
    whole->options = file->options ? file->options : "";
    char *source = with_line_feeds(file->source);
    place_includes(whole, &(Inclusion){source, .takes_all = true});
    if (whole->problem)
        cannot_write(writer, "%s", whole->problem);
    else
        write_source(writer, whole->source);
    free(source);
    free_kernel_file(whole);
}

/* The reader is the one judge of what a sound file is. */
static void read_back(Writer *writer, const char *path)
{
    KernelFile *file = parse_kernel_file(path, writer->text.data, READ_ALL);
    if (file->problem)
        cannot_write(writer, "it would be malformed: %s", file->problem);
    free_kernel_file(file);
}

static void write_whole(Writer *writer, const KernelFile *file)
{
    if (file->problem || !file->source) {
        cannot_write(writer, "%s", file->problem ? file->problem : "it has no program");
        return;
    }
    writer->longest_list = file->is_for_reading ? LONGEST_LIST_FOR_READING : LONGEST_WRITTEN_LIST;
    text_add(&writer->text, "/*!\n");
    write_own_fields(writer, file);
    write_config(writer, file);
    for (size_t i = 0; i < file->test_count && !writer->problem; i++)
        write_test(writer, &file->tests[i], i + 1);
    text_add(&writer->text, "!*/\n\n");
    write_program(writer, file);
    if (writer->text.length > LARGEST_KERNEL_FILE)
        cannot_write(writer, "it would be larger than the limit of 16 MiB");
    if (!writer->problem)
        read_back(writer, writer->path ? writer->path : "kernel.cl");
}

char *kernel_file_text(const KernelFile *file, char **problem)
{
    Writer writer = {0};
    write_whole(&writer, file);
    *problem = writer.problem;
    if (!writer.problem)
        return writer.text.data;
    free(writer.text.data);
    return NULL;
}

char *write_kernel_file(const KernelFile *file, const char *path)
{
    Writer writer = {.path = path, .new_files = json_array()};
    if (has_file_ending(path, ".cl"))
        write_whole(&writer, file);
    else
        cannot_write(&writer, "its name must end in .cl");
    int error = writer.problem ? 0 : replace_file(path, writer.text.data, writer.text.length);
    if (error)
        cannot_write(&writer, "%s", uv_strerror(error));
    char *problem = writer.problem ? format("cannot write %s: %s", path, writer.problem) : NULL;
    FOR_EACH (data_file, writer.new_files)
        if (problem)
            remove_tree(text_of_json(data_file));
    json_decref(writer.new_files);
    free(writer.problem);
    free(writer.text.data);
    return problem;
}
