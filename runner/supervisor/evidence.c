#include "supervisor/evidence.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/json.h"
#include "supervisor/discovery.h"
#include "supervisor/drivers.h"

/* The simulator is slow, and its word is not worth a long wait. */
static const double oclgrind_seconds = 5;

static uv_once_t oclgrind_once = UV_ONCE_INIT;
static Discovery oclgrind;

static void discover_oclgrind(void)
{
    char *library = find_oclgrind();
    if (!library)
        return;
    json_t *named = json_pack("[o]", json_text(library));
    json_t *checks = json_pack("{ss ss ss}", "OCLGRIND_DATA_RACES", "1", "OCLGRIND_UNINITIALIZED",
                               "1", "OCLGRIND_MAX_ERRORS", "3");
    oclgrind = discover(named, checks, oclgrind_seconds, 1);
    json_decref(named);
    json_decref(checks);
    free(library);
}

void forget_oclgrind(void)
{
    free_discovery(&oclgrind);
}

static bool has_wrong_data(const json_t *result)
{
    const json_t *step = json_array_get(get(result, "steps"), get_count(result, "decided_by"));
    return status_of(result) == STATUS_FAIL && equal(get_text(step, "check"), "data");
}

/* Oclgrind takes an image's pixels, and memory that the host lends, for uninitialised. */
static bool doubts_the_hosts_data(const json_t *attempt)
{
    if (!strstr(get_text(attempt, "output"), "ninitialized"))
        return false;
    FOR_EACH (step, get(attempt, "steps")) {
        const char *call = get_text(step, "call");
        if (starts_with(call, "clCreateImage") ||
            (equal(call, "clCreateBuffer") &&
             get_count(get(step, "args"), "flags") & CL_MEM_USE_HOST_PTR))
            return true;
    }
    return false;
}

static const char *oclgrind_verdict(const json_t *attempt)
{
    const char *output = get_text(attempt, "output");
    if (strstr(output, "OCLGRIND FATAL ERROR") || doubts_the_hosts_data(attempt))
        return "unjudged";
    if (strstr(output, "\tKernel: ")) /* each diagnostic has that line */
        return "objects";
    if (has_wrong_data(attempt))
        return "differs";
    bool has_run = find_by(get(attempt, "steps"), "call", "clWaitForEvents") != NULL;
    return has_run && status_of(attempt) == STATUS_PASS ? "clean" : "unjudged";
}

static json_t *outcome_of(json_t *attempt)
{
    json_t *outcome = json_object();
    put_field_of(outcome, "status", attempt);
    put_field_of(outcome, "message", attempt);
    json_decref(attempt);
    return outcome;
}

static json_t *ask_oclgrind(const Listing *listing, const json_t *settings)
{
    uv_once(&oclgrind_once, discover_oclgrind);
    const json_t *device = json_array_get(oclgrind.devices, 0);
    if (!device)
        return NULL;
    json_t *attempt =
        attempt_apart(device, environment_of(&oclgrind, device), settings, listing,
                      json_pack("{sf sb}", "timeout", oclgrind_seconds, "thorough", 0));
    json_t *view = json_pack("{ss sO}", "verdict", oclgrind_verdict(attempt), "version",
                             get(device, "driver_version"));
    put_field_of(view, "output", attempt);
    if (doubts_the_hosts_data(attempt))
        put_text(attempt, "message", "It may mistake the host's data for uninitialised memory.");
    json_object_update_new(view, outcome_of(attempt));
    return view;
}

static json_t *try_unoptimized(const Bench *bench, const Listing *listing)
{
    return outcome_of(attempt_apart(bench->device, bench->environment, bench->settings, listing,
                                    json_pack("{ss}", "extra_options", "-cl-opt-disable")));
}

void gather_evidence(Bench *bench, const Listing *listing, json_t *result)
{
    bool has_kernel = find_by(get(result, "steps"), "call", "clBuildProgram") != NULL;
    if (!has_kernel || get_flag(result, "flaky") ||
        !(status_of(result) == STATUS_CRASH || has_wrong_data(result)))
        return;
    json_t *unoptimized = try_unoptimized(bench, listing);
    json_t *evidence = json_pack("{so so*}", "opt_disable", unoptimized, "oclgrind",
                                 ask_oclgrind(listing, bench->settings));
    if (stop_is_requested())
        json_decref(evidence);
    else
        put(result, "evidence", evidence);
}
