#include "supervisor/process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/flag.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"

enum { TICK_MS = 50, LONGEST_EVENT = 64 << 20 };

/* A process stuck inside a GPU driver ignores SIGKILL; it is given up after this long. */
static const double seconds_to_die = 5;

struct Worker {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t lifeline, output_pipe, request_pipe, event_pipe;
    uv_timer_t ticker;
    int spawn_error;

    bool has_exited;
    int64_t exit_status;
    int signal_number;
    Symptom ended_as;
    bool is_garbled, has_said_too_much;

    double deadline_seconds; /* of the request */
    double allowed_seconds, waited_seconds;
    uint64_t last_tick;

    char incoming[65536];
    Text events, output;
    size_t events_used, events_searched;
    uint64_t output_dropped, bytes_received;
};

static SharedFlag stop_requested;
static uv_once_t spawn_lock_once = UV_ONCE_INIT;
static uv_mutex_t spawn_lock;

void request_stop(void)
{
    RAISE_FLAG(stop_requested);
}

void forget_stop(void)
{
    LOWER_FLAG(stop_requested);
}

static void on_stop_signal(int number)
{
    signal(number, on_stop_signal);
    RAISE_FLAG(stop_requested);
}

void catch_stop_signals(void)
{
    signal(SIGINT, on_stop_signal);
    signal(SIGTERM, on_stop_signal);
#ifndef _WIN32
    if (signal(SIGHUP, on_stop_signal) == SIG_IGN) /* under nohup */
        signal(SIGHUP, SIG_IGN);
#endif
}

bool stop_is_requested(void)
{
    return IS_FLAG_RAISED(stop_requested);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Worker *worker = handle->loop->data;
    *buffer = uv_buf_init(worker->incoming, sizeof worker->incoming);
}

static void keep_only_end_of_output(Worker *worker)
{
    Text *output = &worker->output;
    if (output->length <= KEPT_OUTPUT_BYTES)
        return;
    size_t excess = output->length - KEPT_OUTPUT_BYTES;
    memmove(output->data, output->data + excess, KEPT_OUTPUT_BYTES);
    output->length = KEPT_OUTPUT_BYTES;
    worker->output_dropped += excess;
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    Worker *worker = stream->loop->data;
    if (length < 0)
        uv_read_stop(stream);
    if (length <= 0)
        return;
    bool is_event = stream == (uv_stream_t *)&worker->event_pipe;
    text_add_bytes(is_event ? &worker->events : &worker->output, buffer->base, (size_t)length);
    worker->bytes_received += (uint64_t)length;
    keep_only_end_of_output(worker);
}

static void on_exit_of_worker(uv_process_t *process, int64_t exit_status, int signal_number)
{
    Worker *worker = process->loop->data;
    worker->has_exited = true;
    worker->exit_status = exit_status;
    worker->signal_number = signal_number;
    os_kill_descendants(process->pid);
}

/* Time is counted in ticks, so that Ctrl-Z or a sleeping laptop is not taken for a hang. */
static void on_tick(uv_timer_t *ticker)
{
    Worker *worker = ticker->loop->data;
    uint64_t now = uv_hrtime();
    worker->waited_seconds += MIN_OF((double)(now - worker->last_tick) / 1e9, 0.5);
    worker->last_tick = now;
}

static void make_spawn_lock(void)
{
    uv_mutex_init(&spawn_lock);
}

static uv_stdio_container_t pipe_to_child(Worker *worker, uv_pipe_t *pipe, int direction)
{
    uv_pipe_init(&worker->loop, pipe, 0);
    return (uv_stdio_container_t){UV_CREATE_PIPE | direction, {.stream = (uv_stream_t *)pipe}};
}

static int spawn(Worker *worker, char **environment)
{
    /* stdout and stderr share a pipe, which keeps their lines in order. */
    uv_file output[2];
    int error = uv_pipe(output, UV_NONBLOCK_PIPE, 0);
    if (error)
        return error;
    uv_stdio_container_t files[] = {
        pipe_to_child(worker, &worker->lifeline, UV_READABLE_PIPE),
        {UV_INHERIT_FD, {.fd = output[1]}},
        {UV_INHERIT_FD, {.fd = output[1]}},
        [REQUEST_FILE] = pipe_to_child(worker, &worker->request_pipe, UV_READABLE_PIPE),
        [EVENT_FILE] = pipe_to_child(worker, &worker->event_pipe, UV_WRITABLE_PIPE),
    };
    char *arguments[] = {own_executable(), "worker", NULL};
    uv_process_options_t options = {
        .exit_cb = on_exit_of_worker,
        .file = arguments[0],
        .args = arguments,
        .env = environment,
        .flags = os_worker_spawn_flags(),
        .stdio_count = COUNT_OF(files),
        .stdio = files,
    };
    error = uv_spawn(&worker->loop, &worker->process, &options);
    free(arguments[0]);
    close_file(output[1]);
    uv_pipe_init(&worker->loop, &worker->output_pipe, 0);
    uv_pipe_open(&worker->output_pipe, output[0]);
    return error;
}

Worker *worker_start(char **environment)
{
    Worker *worker = allocate(sizeof *worker);
    uv_loop_init(&worker->loop);
    worker->loop.data = worker;

    /* One at a time, or a worker could inherit another's pipes before they are made private. */
    uv_once(&spawn_lock_once, make_spawn_lock);
    uv_mutex_lock(&spawn_lock);
    worker->spawn_error = spawn(worker, environment);
    uv_mutex_unlock(&spawn_lock);
    if (worker->spawn_error) {
        worker->has_exited = true;
        worker->ended_as = SYMPTOM_OWN_MISTAKE;
        return worker;
    }
    uv_read_start((uv_stream_t *)&worker->output_pipe, on_allocate, on_read);
    uv_read_start((uv_stream_t *)&worker->event_pipe, on_allocate, on_read);
    uv_timer_init(&worker->loop, &worker->ticker);
    uv_timer_start(&worker->ticker, on_tick, TICK_MS, TICK_MS);
    return worker;
}

static void on_written(uv_write_t *write, int error)
{
    (void)error; /* a worker that cannot be written to is dead, which its exit tells */
    free(write->data);
    free(write);
}

static void start_waiting(Worker *worker)
{
    worker->waited_seconds = 0;
    worker->last_tick = uv_hrtime();
}

void worker_renew_deadline(Worker *worker, double share)
{
    worker->allowed_seconds = share * worker->deadline_seconds;
    start_waiting(worker);
}

void worker_send_line(Worker *worker, const char *line)
{
    uv_write_t *write = allocate(sizeof *write);
    write->data = copy_text(line);
    uv_buf_t bytes = uv_buf_init(write->data, (unsigned)strlen(line));
    if (worker->has_exited ||
        uv_write(write, (uv_stream_t *)&worker->request_pipe, &bytes, 1, on_written))
        on_written(write, 0);
}

void worker_send(Worker *worker, json_t *request, double seconds)
{
    char *line = json_line(request);
    json_decref(request);
    worker_send_line(worker, line);
    free(line);
    worker->deadline_seconds = seconds;
    worker_renew_deadline(worker, 1);
}

/* Takes what is in the pipes now. It never waits for their end: a child may hold them open. */
static void drain(Worker *worker)
{
    for (int round = 0; round < 16; round++) {
        uint64_t before = worker->bytes_received;
        uv_run(&worker->loop, UV_RUN_NOWAIT);
        if (worker->bytes_received == before)
            return;
    }
}

static void kill_worker(Worker *worker)
{
    if (worker->has_exited)
        return;
    os_kill_descendants(worker->process.pid);
    uv_process_kill(&worker->process, SIGKILL);
    start_waiting(worker);
    while (!worker->has_exited && worker->waited_seconds < seconds_to_die)
        uv_run(&worker->loop, UV_RUN_ONCE);
}

static json_t *take_buffered_event(Worker *worker)
{
    Text *events = &worker->events;
    if (!events->data || worker->is_garbled)
        return NULL;
    char *line = events->data + worker->events_used;
    char *end = memchr(events->data + worker->events_searched, '\n',
                       events->length - worker->events_searched);
    if (!end) {
        events->length -= worker->events_used;
        memmove(events->data, line, events->length);
        worker->events_used = 0;
        worker->events_searched = events->length;
        worker->is_garbled = events->length > LONGEST_EVENT;
        worker->has_said_too_much = worker->is_garbled && *events->data == '{';
        return NULL;
    }
    worker->events_used = worker->events_searched = (size_t)(end + 1 - events->data);
    json_t *event = json_loadb(line, (size_t)(end - line), 0, NULL);
    worker->is_garbled = !event;
    return event;
}

json_t *worker_next_event(Worker *worker)
{
    for (;;) {
        json_t *event = take_buffered_event(worker);
        if (event || worker->ended_as)
            return event;
        if (worker->has_said_too_much)
            worker->ended_as = SYMPTOM_OWN_MISTAKE;
        else if (worker->has_exited || worker->is_garbled)
            worker->ended_as = SYMPTOM_DEATH;
        else if (stop_is_requested())
            worker->ended_as = SYMPTOM_VANISHED;
        else if (worker->waited_seconds > worker->allowed_seconds)
            worker->ended_as = SYMPTOM_SILENCE;

        if (worker->ended_as) {
            kill_worker(worker);
            drain(worker);
        } else {
            uv_run(&worker->loop, UV_RUN_ONCE);
        }
    }
}

Ending worker_ending(const Worker *worker)
{
    Ending ending = {.symptom = worker->ended_as, .exit_code = worker->exit_status};
    if (worker->spawn_error) {
        ending.phrase = label("could not be started (%s)", uv_strerror(worker->spawn_error));
    } else if (ending.symptom == SYMPTOM_OWN_MISTAKE) {
        ending.phrase = label("had a step to record that passes clcanary's limit of %d MiB",
                              LONGEST_EVENT >> 20);
    } else if (ending.symptom == SYMPTOM_SILENCE) {
        ending.phrase = label("did not answer within %g s", worker->allowed_seconds);
    } else if (ending.symptom == SYMPTOM_VANISHED) {
        ending.phrase = label("was stopped with the run");
    } else if (worker->is_garbled) {
        ending.phrase = label("wrote garbage to its event pipe");
    } else {
        ending.signal = os_death_name(worker->exit_status, worker->signal_number);
        ending.phrase = *ending.signal.text
                            ? label("crashed with %s", ending.signal.text)
                            : label("exited early with status %" PRId64, worker->exit_status);
    }
    return ending;
}

char *worker_take_output(Worker *worker, uint64_t *dropped)
{
    drain(worker);
    Text *output = &worker->output;
    char *text = output->length ? valid_utf8(output->data, output->length) : NULL;
    *dropped = worker->output_dropped;
    output->length = 0;
    worker->output_dropped = 0;
    return text;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void worker_stop(Worker *worker)
{
    if (!worker)
        return;
    kill_worker(worker);
    uv_walk(&worker->loop, close_handle, NULL);
    uv_run(&worker->loop, UV_RUN_DEFAULT);
    uv_loop_close(&worker->loop);
    free(worker->events.data);
    free(worker->output.data);
    free(worker);
}
