#include "record/results_file.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/json.h"
#include "base/terminal.h"
#include "record/formats.h"

#define LARGEST_RESULTS (1024 * MEBIBYTE)

typedef struct {
    int file, error;
    const char *separator;
} Writer;

static void emit(Writer *writer, const char *text)
{
    if (!writer->error)
        writer->error = write_all(writer->file, text, strlen(text));
}

static void begin_array(Writer *writer, const char *opening)
{
    emit(writer, opening);
    writer->separator = "\n";
}

/* One item a line keeps the file small and still good for grep and diff. Takes over the item. */
static void emit_item(Writer *writer, json_t *item)
{
    char *line = json_line(item);
    emit(writer, writer->separator);
    emit(writer, trim(line));
    writer->separator = ",\n";
    free(line);
    json_decref(item);
}

static void emit_header(Writer *writer, const Journal *journal)
{
    json_t *header =
        json_pack("{si sb}", "format", RESULTS_FORMAT, "complete", journal_is_finished(journal));
    json_object_update(header, (json_t *)journal_header(journal));
    char *text = json_dumps(header, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    text[strlen(text) - strlen("\n}")] = '\0';
    emit(writer, text);
    free(text);
    json_decref(header);
}

static void emit_cases_and_results(Writer *writer, const Journal *journal)
{
    const json_t *devices = get(journal_header(journal), "devices");
    size_t case_count = journal_case_count(journal);
    json_t *not_run = json_array();
    begin_array(writer, ",\n \"cases\": [");
    for (size_t i = 0; i < case_count; i++)
        emit_item(writer, journal_read_case(journal, i));

    begin_array(writer, "],\n \"results\": [");
    FOR_EACH (device, devices)
        for (size_t i = 0; i < case_count; i++) {
            json_t *result = journal_read_result_json(journal, device_index, i);
            if (result) {
                emit_item(writer, result);
                continue;
            }
            if (get(journal_header(journal), "hunt")) /* whose cases belong to one device each */
                continue;
            json_t *description = journal_read_case(journal, i);
            json_array_append_new(not_run, json_pack("{sO sO}", "case", get(description, "id"),
                                                     "device", get(device, "id")));
            json_decref(description);
        }

    begin_array(writer, "],\n \"not_run\": [");
    FOR_EACH (item, not_run)
        emit_item(writer, json_incref(item));
    emit(writer, "]\n}\n");
    json_decref(not_run);
}

int send_results(const Journal *journal, int file)
{
    Writer writer = {file};
    emit_header(&writer, journal);
    emit_cases_and_results(&writer, journal);
    return writer.error;
}

int write_results(const Journal *journal, const char *path)
{
    char *draft = format("%s.part", path);
    int file = open_file(draft, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC), error = file;
    if (file >= 0) {
        error = send_results(journal, file);
        if (!error)
            error = sync_file(file);
        close_file(file);
    }
    if (!error)
        error = rename_file(draft, path);
    if (error)
        remove_tree(draft);
    free(draft);
    return error;
}

static json_t *read_journal_as_results(const char *path)
{
    Journal *journal = journal_open(path, false);
    char *folder = make_temporary_folder(), *file = format("%s/" RESULTS_NAME, folder);
    int error = write_results(journal, file);
    json_t *results = error ? NULL : read_json_or_die(file, LARGEST_RESULTS);
    remove_tree(folder);
    if (error)
        die("%s: %s", file, uv_strerror(error));
    journal_close(journal);
    free(folder);
    free(file);
    return results;
}

json_t *read_results(const char *path)
{
    char *file = is_folder(path) ? format("%s/" RESULTS_NAME, path) : copy_text(path);
    char *journal = format("%s/" JOURNAL_NAME, path);
    const char *source = !is_file(file) && is_file(journal) ? journal : file;
    json_t *results = ends_with(source, ".jsonl") ? read_journal_as_results(source)
                                                  : read_json_or_die(source, LARGEST_RESULTS);
    refuse_unknown_format(results, source);
    if (!json_is_array(get(results, "devices")) || !json_is_array(get(results, "results")))
        die("%s: not a clcanary result file: it lacks 'devices' or 'results'", source);
    upgrade_results(results);
    free(file);
    free(journal);
    return results;
}
