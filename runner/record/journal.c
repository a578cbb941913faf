#include "record/journal.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/json.h"
#include "base/os.h"
#include "base/terminal.h"
#include "model/device.h"
#include "model/judge.h"
#include "record/formats.h"
#include "record/privacy.h"

typedef struct {
    uint64_t offset;
    size_t length; /* 0 for no line */
} Place;

typedef struct {
    Place result;
    bool has_begun, was_stopped;
} Slot;

typedef struct {
    Place description;
    Slot *slots; /* one for each device */
} Entry;

struct Journal {
    int file, error;
    uint64_t size;
    uv_mutex_t lock;
    json_t *header;
    json_t *case_numbers; /* by id */
    Entry *cases;
    size_t case_count;
    bool is_finished;
};

static const json_t *devices_of(const Journal *journal)
{
    return get(journal->header, "devices");
}

static Slot *slot_of(Journal *journal, const json_t *event)
{
    const json_t *number = get(journal->case_numbers, get_text(event, "case"));
    FOR_EACH (device, devices_of(journal))
        if (number && json_equal(get(device, "id"), get(event, "device")))
            return &journal->cases[count_of_json(number)].slots[device_index];
    return NULL;
}

static void fill_slot(Journal *journal, const json_t *event, Slot contents)
{
    Slot *slot = slot_of(journal, event);
    if (slot)
        *slot = contents;
}

static void add_case(Journal *journal, const char *id, Place place)
{
    put(journal->case_numbers, id, json_count(journal->case_count));
    journal->cases = grow(journal->cases, journal->case_count, sizeof(Entry));
    journal->cases[journal->case_count++] =
        (Entry){place, allocate(json_array_size(devices_of(journal)) * sizeof(Slot))};
}

static void remove_case(Journal *journal, const char *id)
{
    if (!get(journal->case_numbers, id))
        return;
    size_t gone = (size_t)get_count(journal->case_numbers, id);
    json_object_del(journal->case_numbers, id);
    free(journal->cases[gone].slots);
    journal->case_count--;
    memmove(journal->cases + gone, journal->cases + gone + 1,
            (journal->case_count - gone) * sizeof(Entry));
    json_t *number;
    json_object_foreach (journal->case_numbers, id, number)
        if (count_of_json(number) > gone)
            json_integer_set(number, json_integer_value(number) - 1);
}

static void index_line(Journal *journal, const json_t *line, Place place)
{
    if (get(line, "header") && !journal->header) {
        journal->header = json_incref(get(line, "header"));
    } else if (!journal->header) {
        return;
    } else if (get(line, "case")) {
        add_case(journal, get_text(get(line, "case"), "id"), place);
    } else if (get(line, "withdrawn")) {
        remove_case(journal, get_text(line, "withdrawn"));
    } else if (get(line, "hunt")) {
        put(journal->header, "hunt", json_deep_copy(get(line, "hunt")));
    } else if (get(line, "start")) {
        fill_slot(journal, get(line, "start"), (Slot){.has_begun = true});
    } else if (get(line, "result")) {
        /* Format 1 has no line for a stop: it wrote a result with this status. */
        bool was_stopped = equal(get_text(get(line, "result"), "status"), "interrupted");
        fill_slot(journal, get(line, "result"), (Slot){place, true, was_stopped});
    } else if (get(line, "stopped")) {
        Slot *slot = slot_of(journal, get(line, "stopped"));
        if (slot)
            slot->was_stopped = true;
    } else if (get(line, "end")) {
        journal->is_finished = true;
    }
}

/* Takes over `value`. */
static bool append(Journal *journal, const char *kind, json_t *value, bool must_sync)
{
    json_t *line = json_pack("{so}", kind, redact(own_identity(), value));
    char *text = json_line(line);
    size_t length = strlen(text);
    uv_mutex_lock(&journal->lock);
    if (!journal->error)
        journal->error = write_all(journal->file, text, length);
    if (!journal->error && must_sync)
        journal->error = sync_file(journal->file);
    bool is_written = !journal->error;
    if (is_written)
        index_line(journal, line, (Place){journal->size, length});
    journal->size += length;
    uv_mutex_unlock(&journal->lock);
    free(text);
    json_decref(line);
    json_decref(value);
    return is_written;
}

static Journal *open_journal_file(const char *path, int flags)
{
    int file = open_file(path, flags);
    if (file < 0)
        die("%s: %s", path, uv_strerror(file));
    if (flags != UV_FS_O_RDONLY && !os_lock_file(file))
        die("%s: this run is still going on in another process", path);
    Journal *journal = allocate(sizeof *journal);
    journal->file = file;
    journal->case_numbers = json_object();
    uv_mutex_init(&journal->lock);
    return journal;
}

/* A new file survives a power cut only once its folder is synced too. Windows cannot do that. */
static void sync_folder(const char *folder)
{
    int file = open_file(folder, UV_FS_O_RDONLY);
    if (file >= 0) {
        sync_file(file);
        close_file(file);
    }
}

Journal *journal_create(const char *folder, const json_t *header, const Listing *cases,
                        size_t case_count)
{
    char *path = format("%s/" JOURNAL_NAME, folder);
    Journal *journal =
        open_journal_file(path, UV_FS_O_RDWR | UV_FS_O_APPEND | UV_FS_O_CREAT | UV_FS_O_EXCL);
    append(journal, "header", json_incref((json_t *)header), !case_count);
    for (size_t i = 0; i < case_count; i++)
        append(journal, "case", to_json(map_listing, &cases[i]), i + 1 == case_count);
    if (journal->error) {
        remove_tree(path);
        die("%s: %s", path, uv_strerror(journal->error));
    }
    sync_folder(folder);
    free(path);
    return journal;
}

Journal *journal_open(const char *path, bool to_continue)
{
    Journal *journal =
        open_journal_file(path, to_continue ? UV_FS_O_RDWR | UV_FS_O_APPEND : UV_FS_O_RDONLY);
    LineReader reader = {.file = journal->file};
    for (const char *text; (text = read_line(&reader)) != NULL; journal->size = reader.consumed) {
        json_t *line = json_loads(text, 0, NULL); /* a line torn by a power cut is passed over */
        index_line(journal, line,
                   (Place){journal->size, (size_t)(reader.consumed - journal->size)});
        json_decref(line);
    }
    if (!journal->header)
        die("%s: not a clcanary journal, or cut off before its first line", path);
    refuse_unknown_format(journal->header, path);
    upgrade_header(journal->header);
    if (to_continue)
        journal->error = truncate_file(path, journal->size);
    return journal;
}

void journal_close(Journal *journal)
{
    close_file(journal->file);
    uv_mutex_destroy(&journal->lock);
    json_decref(journal->header);
    json_decref(journal->case_numbers);
    for (size_t i = 0; i < journal->case_count; i++)
        free(journal->cases[i].slots);
    free(journal->cases);
    free(journal);
}

static json_t *case_on_device(const char *case_id, const char *device_id)
{
    return json_pack("{so ss}", "case", json_text(case_id), "device", device_id);
}

bool journal_start(Journal *journal, const char *case_id, const char *device_id)
{
    return append(journal, "start", case_on_device(case_id, device_id), true);
}

bool journal_result(Journal *journal, const Result *result)
{
    return append(journal, "result", result_json(result), true);
}

bool journal_stop(Journal *journal, const char *case_id, const char *device_id)
{
    return append(journal, "stopped", case_on_device(case_id, device_id), true);
}

bool journal_case(Journal *journal, const Listing *listing)
{
    return append(journal, "case", to_json(map_listing, listing), false);
}

bool journal_withdraw(Journal *journal, const char *case_id)
{
    return append(journal, "withdrawn", json_text(case_id), true);
}

bool journal_hunt(Journal *journal, json_t *progress)
{
    return append(journal, "hunt", progress, false);
}

bool journal_finish(Journal *journal)
{
    return journal->is_finished || append(journal, "end", json_true(), true);
}

int journal_error(const Journal *journal)
{
    return journal->error;
}

const json_t *journal_header(const Journal *journal)
{
    return journal->header;
}

bool journal_is_finished(const Journal *journal)
{
    return journal->is_finished;
}

size_t journal_case_count(const Journal *journal)
{
    return journal->case_count;
}

static json_t *read_field(const Journal *journal, Place place, const char *kind)
{
    char *text = allocate(place.length);
    int error = read_at(journal->file, text, place.length, place.offset);
    json_t *line = error ? NULL : json_loadb(text, place.length, 0, NULL);
    if (!line)
        die("the journal cannot be read back: %s", uv_strerror(error ? error : UV_EIO));
    json_t *field = json_incref(get(line, kind));
    json_decref(line);
    free(text);
    return field;
}

json_t *journal_read_case(const Journal *journal, size_t index)
{
    return read_field(journal, journal->cases[index].description, "case");
}

static Slot slot_at(const Journal *journal, size_t device, size_t index)
{
    return journal->cases[index].slots[device];
}

bool journal_is_settled(Journal *journal, size_t device, size_t index)
{
    uv_mutex_lock(&journal->lock);
    Slot slot = slot_at(journal, device, index);
    uv_mutex_unlock(&journal->lock);
    return slot.has_begun && !slot.was_stopped;
}

static json_t *result_of_vanished_case(const Journal *journal, size_t device, size_t index)
{
    Arena arena = {0};
    Listing listing = {0};
    json_t *description = journal_read_case(journal, index);
    from_json(map_listing, description, &arena, &listing);
    const json_t *described = json_array_get(devices_of(journal), device);
    JudgedDevice judged = {get_text(described, "id"), .is_cpu = is_cpu(described)};
    Result result =
        judge_without_attempt(&listing, &judged, SYMPTOM_VANISHED,
                              "The run ended during this case, as when the machine goes down.");
    json_t *json = result_json(&result);
    free_result(&result);
    json_decref(description);
    arena_free(&arena);
    return json;
}

json_t *journal_read_result_json(const Journal *journal, size_t device, size_t index)
{
    Slot slot = slot_at(journal, device, index);
    if (!slot.result.length)
        return slot.has_begun && !slot.was_stopped ? result_of_vanished_case(journal, device, index)
                                                   : NULL;
    json_t *result = read_field(journal, slot.result, "result");
    upgrade_result(result, journal->header);
    return result;
}

Result journal_read_result(const Journal *journal, size_t device, size_t index)
{
    json_t *json = journal_read_result_json(journal, device, index);
    Result result = json ? result_of_json(json) : (Result){0};
    json_decref(json);
    return result;
}
