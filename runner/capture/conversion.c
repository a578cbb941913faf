#include "capture/conversion.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "kernel_file/includes.h"
#include "kernel_file/layout.h"
#include "kernel_file/options.h"
#include "kernel_file/outputs.h"
#include "kernel_file/types.h"
#include "model/image.h"

static json_t *load_launch(const char *folder)
{
    char *path = format("%s/launch.json", folder);
    json_t *launch = json_load_file(path, 0, NULL);
    free(path);
    return launch;
}

static bool has_mark(const char *folder, const char *name)
{
    char *path = format("%s/%s", folder, name);
    bool has = is_file(path);
    free(path);
    return has;
}

json_t *recorded_launches(const char *records)
{
    json_t *names = list_folder(records), *numbers = json_array(), *folders = json_array();
    FOR_EACH (name, names) {
        char *folder = format("%s/%s", records, text_of_json(name));
        json_t *launch = has_mark(folder, "refused") ? NULL : load_launch(folder);
        size_t place = 0;
        while (place < json_array_size(numbers) &&
               count_of_json(json_array_get(numbers, place)) < get_count(launch, "number"))
            place++;
        if (launch) {
            json_array_insert(numbers, place, get(launch, "number"));
            json_array_insert_new(folders, place, json_string_nocheck(folder));
        }
        json_decref(launch);
        free(folder);
    }
    json_decref(names);
    json_decref(numbers);
    return folders;
}

/* Followed by a NUL, and empty where it cannot be read. */
static const char *recorded(Record *record, Label name, size_t *size)
{
    Arena *arena = &record->file->arena;
    size_t ignored;
    const char *path = arena_keep(arena, format("%s/%s", record->folder, name.text));
    const char *bytes = read_bytes(arena, path, size ? size : &ignored);
    if (!bytes)
        record->file->problem = "its record is incomplete";
    if (!bytes && size)
        *size = 0;
    return bytes ? bytes : "";
}

/* A driver looks for included files from the program's working folder. */
static void take_program(Record *record)
{
    KernelFile *file = record->file;
    char *options = arena_keep(&file->arena, copy_text(recorded(record, label("options"), NULL)));
    for (char *at = options; *at; at++)
        if (strchr("\n\r\t", *at))
            *at = ' ';
    Text text = {0};
    file->options = trim(arena_keep(&file->arena, without_hash_macros(options, &text)));
    text_add(&text, "%s%s", text.length ? "#line 1\n" : "",
             recorded(record, label("source"), NULL));
    const char *source = arena_keep(&file->arena, text_finish(&text));
    char *own_folder = real_path(".");
    uv_chdir(recorded(record, label("folder"), NULL));
    place_includes(file, &(Inclusion){source, "./program.cl", .takes_all = true});
    if (own_folder)
        uv_chdir(own_folder);
    free(own_folder);
}

Record open_record(const char *folder)
{
    Record record = {folder, load_launch(folder), new_kernel_file("program.cl"),
                     .is_finished = has_mark(folder, "finished")};
    record.device = recorded(&record, label("device"), NULL);
    const char *kernel = recorded(&record, label("kernel"), NULL);
    add_file_test(record.file, (FileTest){"as captured", kernel,
                                          .global = range_of_json(get(record.launch, "global")),
                                          range_of_json(get(record.launch, "local")),
                                          range_of_json(get(record.launch, "offset"))});
    take_program(&record);
    if (!record.file->problem)
        record.latitude = latitude_of(record.file, record.file->tests);
    return record;
}

void close_record(Record *record)
{
    json_decref(record->launch);
    free_kernel_file(record->file);
}

static const char *kept(Record *record, Label text)
{
    return arena_keep(&record->file->arena, copy_text(text.text));
}

static const json_t *memory_numbered(const Record *record, const json_t *number)
{
    return json_array_get(get(record->launch, "memories"), count_of_json(number));
}

/* "" for a format that packs its channels. */
static Label pixel_type(cl_image_format format)
{
    const NamedConstant *channel =
        constant_with_value(image_channel_types, format.image_channel_data_type);
    size_t lanes = constant_with_value(image_channel_orders, format.image_channel_order)->size;
    if (!channel->name || lanes * channel->size != pixel_bytes(format))
        return (Label){""};
    bool is_real = strstr(channel->name, "FLOAT") != NULL;
    for (Type type = 0; type < TYPE_COUNT; type++)
        if (type_size(type) == channel->size && type_is_real(type) == is_real &&
            (is_real || type_is_signed(type) == (*channel->name == 'S')))
            return lanes > 1 ? label("%s%zu", type_name(type), lanes)
                             : label("%s", type_name(type));
    return (Label){""};
}

/* An entry without its data. Where its elements are unknown, so is what rounding may do to them. */
static FileArgument shape_of(Record *record, const json_t *memory, const char *type, unsigned index)
{
    if (!get(memory, "image_type")) {
        Label element = element_type_of(record->file->source, type);
        FileArgument buffer = {ARGUMENT_BUFFER, index,
                               .type_name = *element.text ? kept(record, element) : "uchar"};
        buffer.may_vary = !*element.text || holds_inexact_structs(&buffer);
        return buffer;
    }
    cl_image_format format = {(cl_uint)get_count(memory, "order"),
                              (cl_uint)get_count(memory, "channel_type")};
    Label pixel = pixel_type(format);
    record->file->needs_images = true;
    return (FileArgument){
        ARGUMENT_IMAGE,
        index,
        .format = format,
        .width = get_count(memory, "width"),
        .height = get_count(memory, "height"),
        .image_type = (cl_mem_object_type)get_count(memory, "image_type"),
        .depth = get_count(memory, "depth"),
        .array_size = get_count(memory, "layers"),
        .type_name = *pixel.text                ? kept(record, pixel)
                     : pixel_bytes(format) == 2 ? "ushort"
                                                : "uint",
        .may_vary = !*pixel.text,
    };
}

/* A sub-buffer's lie in those of its parent. */
static const char *contents_of(Record *record, const json_t *number, const char *moment)
{
    const json_t *memory = memory_numbered(record, number);
    size_t size;
    uint64_t whole = count_of_json(get(memory, "parent") ? get(memory, "parent") : number);
    const char *bytes = recorded(record, label("%s-%" PRIu64, moment, whole), &size);
    if (get_count(memory, "origin") + get_count(memory, "bytes") <= size)
        return bytes + get_count(memory, "origin");
    record->file->problem = "its record is incomplete";
    return NULL;
}

static void add_contents(Record *record, const json_t *number, FileArgument entry)
{
    const char *before = contents_of(record, number, "before");
    const char *bytes = entry.is_output ? contents_of(record, number, "after") : before;
    if (!before || !bytes)
        return;
    set_contents(&entry, bytes, get_count(memory_numbered(record, number), "bytes"));
    entry.may_vary &= entry.is_output;
    if (entry.is_output)
        allow_for_rounding(&entry, before, record->latitude);
    add_file_argument(record->file->tests, entry);
}

/* The first argument that is this memory, or else a buffer of its own with a name. */
static unsigned index_of_memory(const Record *record, const json_t *number)
{
    FOR_EACH (argument, get(record->launch, "arguments"))
        if (json_equal(get(argument, "memory"), number))
            return (unsigned)argument_index;
    return FIRST_NAMED_BUFFER + (unsigned)count_of_json(number);
}

static void add_memory(Record *record, const json_t *number, const Parameter *parameter,
                       unsigned index)
{
    FileTest *test = record->file->tests;
    const json_t *memory = memory_numbered(record, number), *parent = get(memory, "parent");
    FileArgument entry = shape_of(record, memory, parameter->type.text, index);
    if (index_of_memory(record, number) != index) {
        add_file_argument(
            test, (FileArgument){ARGUMENT_ALIAS, index, .parent = index_of_memory(record, number)});
    } else if (parent) {
        FileArgument whole = entry;
        whole.index = index_of_memory(record, parent);
        if (whole.index >= FIRST_NAMED_BUFFER && !initial_argument(test, whole.index))
            add_contents(record, parent, whole);
        add_file_argument(test, (FileArgument){ARGUMENT_SUB_BUFFER, index, .parent = whole.index,
                                               .origin = get_count(memory, "origin"),
                                               .bytes = get_count(memory, "bytes")});
    } else {
        add_contents(record, number, entry);
    }
    entry.is_output = true;
    entry.may_vary |= record->latitude.why_outputs_may_vary != NULL;
    if (record->is_finished && !parameter->is_only_read)
        add_contents(record, number, entry);
}

static void add_value(Record *record, const Parameter *parameter, unsigned index)
{
    size_t size;
    const char *bytes = recorded(record, label("value-%u", index), &size);
    Layout layout;
    Label type = is_number_type(parameter->type.text)
                     ? parameter->type
                     : struct_named(record->file->source, parameter->type.text);
    bool fits = !parse_layout(type.text, false, &layout) && layout.bytes == size;
    free(layout.slots);
    FileArgument value = {ARGUMENT_VALUE, index,
                          .type_name =
                              kept(record, fits ? type : label("struct{uchar[%zu]}", size))};
    set_contents(&value, bytes, size);
    add_file_argument(record->file->tests, value);
}

static bool is_null_handle(Record *record, const json_t *argument, unsigned index)
{
    static const void *const null = NULL;
    return !get_flag(argument, "has_value") ||
           (get_count(argument, "bytes") == sizeof null &&
            memcmp(recorded(record, label("value-%u", index), NULL), &null, sizeof null) == 0);
}

static void add_argument(Record *record, const json_t *argument, const Parameter *parameter,
                         unsigned index)
{
    FileTest *test = record->file->tests;
    bool is_pointer = parameter->kind == PARAMETER_BUFFER || parameter->kind == PARAMETER_LOCAL;
    if (parameter->kind == PARAMETER_VALUE && get_flag(argument, "has_value"))
        add_value(record, parameter, index);
    else if (get(argument, "memory"))
        add_memory(record, get(argument, "memory"), parameter, index);
    else if (get(argument, "filter"))
        add_file_argument(test,
                          (FileArgument){ARGUMENT_SAMPLER, index,
                                         .is_normalized = get_count(argument, "normalized"),
                                         .addressing = (cl_uint)get_count(argument, "addressing"),
                                         .filter = (cl_uint)get_count(argument, "filter")});
    else if (is_pointer && get_flag(argument, "is_set") && is_null_handle(record, argument, index))
        add_file_argument(test,
                          (FileArgument){ARGUMENT_NULL_BUFFER, index,
                                         .data = fill(TYPE_UCHAR, get_count(argument, "bytes"), 0),
                                         .is_null_pointer = parameter->kind == PARAMETER_BUFFER});
    else
        record->file->problem =
            kept(record, label("argument %u came from an extension, or was released", index));
}

void add_recorded_arguments(Record *record, Parameters parameters)
{
    const json_t *arguments = get(record->launch, "arguments");
    if (!parameters.items || parameters.count != json_array_size(arguments)) {
        record->file->problem = "its parameters could not be learnt from its source";
        return;
    }
    FOR_EACH (argument, arguments)
        add_argument(record, argument, &parameters.items[argument_index], (unsigned)argument_index);
    require_used_extensions(record->file);
}
