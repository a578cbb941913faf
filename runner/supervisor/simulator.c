#include "supervisor/simulator.h"

#include <stdlib.h>
#include <uv.h>

#include "base/environment.h"
#include "base/os.h"
#include "model/oclgrind.h"
#include "supervisor/drivers.h"

static uv_once_t oclgrind_once = UV_ONCE_INIT;
static Target oclgrind;        /* without a name where it is not installed */
static Target strict_oclgrind; /* borrows all its parts from that one */

static void discover_oclgrind(void)
{
    char *library = find_oclgrind();
    if (!library)
        return;
    json_t *checks = json_pack("{ss ss ss}", "OCLGRIND_DATA_RACES", "1", "OCLGRIND_UNINITIALIZED",
                               "1", "OCLGRIND_MAX_ERRORS", "3");
#ifdef OS_IS_MACOS /* There is no loader, so it takes the framework's place. */
    json_t *named = NULL;
    put_text(checks, "CLCANARY_LOADER", library);
#else
    json_t *named = json_pack("[o]", json_text(library));
#endif
    Discovery discovery = discover(named, checks, DEFAULT_TIMEOUT_SECONDS, 1);
    if (json_array_size(discovery.devices)) {
        oclgrind = target_of(&discovery, json_array_get(discovery.devices, 0));
        strict_oclgrind = oclgrind;
        strict_oclgrind.environment =
            with_setting(&oclgrind.arena, oclgrind.environment, "OCLGRIND_UNIFORM_WRITES=1");
    }
    free_discovery(&discovery);
    json_decref(named);
    json_decref(checks);
    free(library);
}

const Target *oclgrind_target(void)
{
    uv_once(&oclgrind_once, discover_oclgrind);
    return oclgrind.name ? &oclgrind : NULL;
}

const Target *strict_oclgrind_target(void)
{
    return oclgrind_target() ? &strict_oclgrind : NULL;
}

void forget_oclgrind(void)
{
    free_target(&oclgrind);
}

/* Its false doubts about images hide any true complaint, so it is then asked again without them. */
static Attempt attempt_in_oclgrind(const Target *target, const Listing *listing,
                                   const Settings *settings, Request request)
{
    Attempt attempt = attempt_apart(&(Bench){target, settings}, listing, request);
    if (!listing->is_users || !oclgrind_doubts_the_hosts_data(&attempt))
        return attempt;
    Arena arena = {0};
    Target trusting = *target;
    trusting.environment = with_setting(&arena, target->environment, "OCLGRIND_UNINITIALIZED=0");
    Attempt second = attempt_apart(&(Bench){&trusting, settings}, listing, request);
    arena_free(&arena);
    bool objects = oclgrind_view(&second, listing) == OCLGRIND_OBJECTS;
    free_attempt(objects ? &attempt : &second);
    return objects ? second : attempt;
}

Attempt simulate(const Target *target, const Listing *listing, const Settings *settings,
                 Request request)
{
    Attempt attempt = attempt_in_oclgrind(target, listing, settings, request);
    if (!listing->is_users || !oclgrind_gave_up_on_sincos(&attempt))
        return attempt;
    free_attempt(&attempt);
    char *options =
        format("%s " OCLGRIND_SINCOS_OPTION, request.extra_options ? request.extra_options : "");
    request.extra_options = options;
    attempt = attempt_in_oclgrind(target, listing, settings, request);
    free(options);
    return attempt;
}
