#include "supervisor/discovery.h"

#include <stdlib.h>
#include <uv.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "model/device.h"
#include "model/judge.h"
#include "supervisor/drivers.h"
#include "supervisor/process.h"
#include "supervisor/threads.h"

typedef struct {
    json_t *driver, *devices, *loader;
    char *loader_problem;
} Probe;

typedef struct {
    const json_t *libraries;
    char ***environments;
    Probe *probes;
    double timeout;
    uv_mutex_t lock;
    size_t next;
} Search;

static void record_death(Worker *worker, json_t *driver, const char *call)
{
    Ending ending = worker_ending(worker);
    if (ending.symptom == SYMPTOM_OWN_MISTAKE)
        die("a worker process %s", ending.phrase.text);
    put_text(driver, "status", status_name(status_of_outcome(&(Outcome){ending.symptom}, 0)));
    put_format(driver, "message", "The process %s in %s, while it listed devices.",
               ending.phrase.text, call);
    put_text(driver, "call", call);
    if (*ending.signal.text)
        put_text(driver, "signal", ending.signal.text);
}

static void record_output(Worker *worker, json_t *driver)
{
    uint64_t dropped;
    char *output = worker_take_output(worker, &dropped);
    if (output)
        put_text(driver, "output", output);
    if (dropped)
        put(driver, "output_dropped", json_count(dropped));
    free(output);
}

static Probe probe_driver(const char *library, char **environment, double timeout)
{
    Probe probe = {json_pack("{so}", "library", json_text(library)), json_array(), NULL, NULL};
    Label call = label("start-up");
    Worker *worker = worker_start(environment);
    worker_send(worker, json_pack("{so}", "list", json_text(library)), timeout);
    while (!probe.loader && !probe.loader_problem) {
        json_t *event = worker_next_event(worker), *with = get(event, "with");
        const char *kind = get_text(event, "event");
        if (!event) {
            record_death(worker, probe.driver, call.text);
            break;
        }
        if (equal(kind, "doing")) {
            call = label("%s", text_of_json(with));
        } else if (equal(kind, "device")) {
            json_array_append(probe.devices, with);
        } else if (equal(kind, "no_loader")) {
            probe.loader_problem = copy_text(text_of_json(with));
            put_text(probe.driver, "status", "no_loader");
            put_text(probe.driver, "message", "There is no OpenCL loader to load it.");
        } else if (equal(kind, "listed")) {
            json_object_update(probe.driver, get(with, "driver"));
            probe.loader = json_incref(get(with, "loader"));
        }
        json_decref(event);
    }
    record_output(worker, probe.driver);
    put(probe.driver, "broken", json_boolean(driver_is_broken(probe.driver)));
    worker_stop(worker);
    if (!probe.loader) /* every worker would die the same way before it reached a device */
        json_array_clear(probe.devices);
    return probe;
}

static void free_probe(Probe *probe)
{
    json_decref(probe->driver);
    json_decref(probe->devices);
    json_decref(probe->loader);
    free(probe->loader_problem);
}

static void probe_next_drivers(void *shared)
{
    Search *search = shared;
    for (;;) {
        uv_mutex_lock(&search->lock);
        size_t index = search->next++;
        uv_mutex_unlock(&search->lock);
        if (index >= json_array_size(search->libraries))
            return;
        search->probes[index] = probe_driver(text_of_json(json_array_get(search->libraries, index)),
                                             search->environments[index], search->timeout);
    }
}

bool has_broken_driver(const Discovery *discovery)
{
    FOR_EACH (driver, discovery->drivers)
        if (driver_is_broken(driver))
            return true;
    return false;
}

/* Only the loader knows its order, so this asks it with every driver present. That is the very
 * set-up that can abort, in which case no device is marked. */
static void mark_first_listed(const Discovery *discovery, const json_t *libraries, bool are_named,
                              double timeout)
{
    json_t *first = json_array_get(discovery->devices, 0);
    Probe probe = {0};
    if (first && json_array_size(libraries) > 1) {
        if (!find_by(discovery->drivers, "status", "timeout"))
            probe =
                probe_driver("", are_named ? driver_environment(libraries, NULL) : NULL, timeout);
        first = json_array_get(probe.devices, 0);
    }
    bool is_marked = false;
    FOR_EACH (device, discovery->devices) {
        bool is_first = !is_marked && first && is_same_model(device, first);
        put(device, "first_listed", json_boolean(is_first));
        is_marked |= is_first;
    }
    free_probe(&probe);
}

/* The system's loader comes last, and adds only what no driver has offered by itself. */
static bool is_offered_already(const Discovery *discovery, const Probe *probe, const json_t *found)
{
    if (*get_text(probe->driver, "library"))
        return false;
    FOR_EACH (device, discovery->devices)
        if (*get_text(device, "library") && is_same_model(device, found))
            return true;
    return false;
}

/* Only a worker can tell that a bare name and a path lead to one library. */
static bool is_loaded_already(const Discovery *discovery, const Probe *probe)
{
    const char *path = get_text(probe->driver, "path");
    return *path && find_by(discovery->drivers, "path", path);
}

static void gather(Discovery *discovery, Probe *probe)
{
    json_array_append(discovery->drivers, probe->driver);
    FOR_EACH (found, probe->devices) {
        if (is_offered_already(discovery, probe, found))
            continue;
        json_t *device =
            json_pack("{ss sO}", "id", label("d%zu", json_array_size(discovery->devices)).text,
                      "library", get(probe->driver, "library"));
        json_object_update(device, found);
        json_array_append_new(discovery->devices, device);
    }
    if (probe->loader)
        json_object_update(discovery->loader, probe->loader);
    if (probe->loader_problem && !discovery->loader_problem)
        discovery->loader_problem = copy_text(probe->loader_problem);
}

Discovery discover(const json_t *named, const json_t *variables, double timeout, size_t jobs)
{
    json_t *libraries = driver_libraries(named);
    size_t count = json_array_size(libraries);
    Discovery discovery = {json_array(), json_array(), json_object(),
                           allocate(count * sizeof(char **)), NULL};
    FOR_EACH (library, libraries) {
        json_t *alone = json_pack("[O]", library);
        discovery.environments[library_index] = driver_environment(alone, variables);
        json_decref(alone);
    }

    Search search = {libraries, discovery.environments, allocate(count * sizeof(Probe)),
                     .timeout = timeout};
    uv_mutex_init(&search.lock);
    run_on_threads(MIN_OF(jobs, count), probe_next_drivers, &search);
    uv_mutex_destroy(&search.lock);
    for (size_t i = 0; i < count; i++) {
        if (!is_loaded_already(&discovery, &search.probes[i])) {
            discovery.environments[json_array_size(discovery.drivers)] = discovery.environments[i];
            gather(&discovery, &search.probes[i]);
        }
        free_probe(&search.probes[i]);
    }
    free(search.probes);

    mark_first_listed(&discovery, libraries, json_array_size(named) > 0, timeout);
    json_decref(libraries);
    return discovery;
}

char **environment_of(const Discovery *discovery, const json_t *device)
{
    FOR_EACH (driver, discovery->drivers)
        if (json_equal(get(driver, "library"), get(device, "library")))
            return discovery->environments[driver_index];
    return NULL;
}

void free_discovery(Discovery *discovery)
{
    json_decref(discovery->drivers);
    json_decref(discovery->devices);
    json_decref(discovery->loader);
    free(discovery->environments);
    free(discovery->loader_problem);
}
