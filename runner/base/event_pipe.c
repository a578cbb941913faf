#include "base/event_pipe.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/json.h"
#include "base/os.h"

static uv_mutex_t pipe_lock;

void events_start(void)
{
    uv_mutex_init(&pipe_lock);
}

void send_event(const char *kind, json_t *fields)
{
    json_t *event = json_pack("{ss so*}", "event", kind, "with", fields);
    char *line = json_line(event);
    uv_mutex_lock(&pipe_lock);
    /* Without its pipe the worker can tell nobody anything; the supervisor reports the exit. */
    if (write_all(EVENT_FILE, line, strlen(line)))
        _Exit(1);
    uv_mutex_unlock(&pipe_lock);
    free(line);
    json_decref(event);
}

void send_doing(const char *call)
{
    send_event("doing", json_text(call));
}
