/* The layer's files. Where one cannot be written, the program goes on as if nothing had happened.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "capture/layer/layer.h"

enum { MOST_FAILURES = 64 };

static char *records;

bool open_records(void)
{
    const char *folder = getenv(RECORDS_VARIABLE);
    records = folder ? strdup(folder) : NULL;
    return records != NULL;
}

char *record_path(const char *folder, const char *name)
{
    char *path;
    return asprintf(&path, "%s/%s/%s", records, folder ? folder : ".", name) < 0 ? NULL : path;
}

bool make_record_folder(const char *folder)
{
    char *path = record_path(NULL, folder);
    bool is_made = path && mkdir(path, 0700) == 0;
    free(path);
    return is_made;
}

/* Returns the file's length afterwards, or -1. */
static off_t append(const char *folder, const char *name, const char *bytes, size_t length)
{
    char *path = record_path(folder, name);
    int file = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    free(path);
    if (file < 0)
        return -1;
    for (ssize_t written; length && (written = write(file, bytes, length)) > 0; length -= written)
        bytes += written;
    off_t end = length ? -1 : lseek(file, 0, SEEK_END);
    close(file);
    return end;
}

bool write_record(const char *folder, const char *name, const void *bytes, size_t length)
{
    return append(folder, name, bytes, length) >= 0;
}

/* The counter is a file's length, which needs no lock that a dying process could keep. */
size_t add_to_counter(const char *name, size_t amount)
{
    static const char filling[2 * MOST_MEBIBYTES_OF_A_LAUNCH];
    return (size_t)append(NULL, name, filling, amount < sizeof filling ? amount : sizeof filling);
}

void tell_left_out(const char *kernel, const char *reason)
{
    char line[512];
    snprintf(line, sizeof line, "%.200s\t%.300s\n", kernel, reason);
    write_record(NULL, "left-out", line, strlen(line));
}

static bool is_first_failure(const char *function, cl_int code)
{
    static struct {
        const char *function;
        cl_int code;
    } told[MOST_FAILURES];
    static size_t count;
    lock_layer();
    size_t i = 0;
    while (i < count && (told[i].code != code || strcmp(told[i].function, function) != 0))
        i++;
    bool is_first = i == count && count < MOST_FAILURES;
    if (is_first) {
        told[count].function = function;
        told[count++].code = code;
    }
    unlock_layer();
    return is_first;
}

void tell_failure(const char *function, cl_int code, const char *details)
{
    char *line;
    if (!is_first_failure(function, code) ||
        asprintf(&line, "{\"function\": \"%s\", \"code\": %d%s}\n", function, code, details) < 0)
        return;
    write_record(NULL, "failures", line, strlen(line));
    free(line);
}
