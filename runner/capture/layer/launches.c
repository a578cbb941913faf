/* Chooses the few launches that are recorded. All others cost two look-ups. */
#include <fnmatch.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "capture/layer/layer.h"

/* Whatever their geometry, since a first launch often has only zeros to work on. */
enum { FIRST_LAUNCHES = 2 };

/* Of all kernel objects with one name, source and options. */
typedef struct {
    uint64_t identity;
    uint64_t geometries[MOST_LAUNCHES_OF_A_KERNEL];
    int taken;
    bool has_passed_one_over;
} Tally;

enum { PASSED_OVER = -1, FIRST_PASSED_OVER = -2 };

static uint64_t digest_of_texts(const KernelTexts *texts)
{
    uint64_t digest = EMPTY_DIGEST;
    const char *all[] = {texts->name, texts->source, texts->options};
    for (size_t i = 0; texts->name && i < sizeof all / sizeof *all; i++)
        digest_add(&digest, all[i], strlen(all[i]) + 1);
    return digest;
}

static uint64_t identify(const Launch *launch)
{
    uint64_t identity = identity_of(launch->kernel);
    if (identity)
        return identity;
    KernelTexts texts = texts_of(launch);
    identity = digest_of_texts(&texts);
    free_texts(&texts);
    set_identity(launch->kernel, identity);
    return identity;
}

static uint64_t digest_of_geometry(const Launch *launch)
{
    uint64_t digest = EMPTY_DIGEST;
    digest_add(&digest, launch->global, launch->dims * sizeof(size_t));
    if (launch->local)
        digest_add(&digest, launch->local, launch->dims * sizeof(size_t));
    return digest;
}

static int by_identity(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

static Tally *tally_of(uint64_t identity)
{
    static void *tallies;
    Tally **found = tfind(&identity, &tallies, by_identity);
    Tally *tally = found ? *found : calloc(1, sizeof *tally);
    if (tally && !found) {
        tally->identity = identity;
        tsearch(tally, &tallies, by_identity);
    }
    return tally;
}

/* The launch's number among those of its kernel that are recorded, or else a negative one. */
static int take_place(Tally *tally, uint64_t geometry)
{
    bool is_wanted = tally->taken < MOST_LAUNCHES_OF_A_KERNEL;
    for (int i = 0; tally->taken >= FIRST_LAUNCHES && i < tally->taken; i++)
        is_wanted &= tally->geometries[i] != geometry;
    if (is_wanted) {
        tally->geometries[tally->taken] = geometry;
        return tally->taken++;
    }
    bool is_first = !tally->has_passed_one_over;
    tally->has_passed_one_over = true;
    return is_first ? FIRST_PASSED_OVER : PASSED_OVER;
}

static Recording *record_if_wanted(const Launch *launch)
{
    uint64_t identity = identify(launch), geometry = digest_of_geometry(launch);
    lock_layer();
    Tally *tally = tally_of(identity);
    int place = tally ? take_place(tally, geometry) : PASSED_OVER;
    unlock_layer();
    if (place == PASSED_OVER)
        return NULL;

    KernelTexts texts = texts_of(launch);
    const char *glob = getenv(KERNELS_VARIABLE), *reason = NULL;
    char folder[64];
    snprintf(folder, sizeof folder, "launch-%016" PRIx64 "-%d", identity, place);
    Recording *recording = NULL;
    if (texts.name && glob && fnmatch(glob, texts.name, 0) != 0)
        reason = "--kernel does not match it";
    else if (texts.name && !*texts.source)
        reason = "its program has no source, as it came from a stored binary, from SPIR-V, or "
                 "from parts with different options";
    else if (texts.name && place == FIRST_PASSED_OVER)
        reason = "it had more launches than the few that are kept of each kernel";
    else if (texts.name && make_record_folder(folder))
        recording = begin_recording(launch, &texts, folder, &reason);
    if (reason)
        tell_left_out(texts.name, reason);
    free_texts(&texts);
    return recording;
}

static cl_int enqueue(const Launch *launch, bool is_task, cl_event *event)
{
    bool is_sound = launch->queue && launch->kernel && launch->dims >= 1 && launch->dims <= 3 &&
                    launch->global && !launch->wait_count == !launch->wait_list;
    Recording *recording = is_sound ? record_if_wanted(launch) : NULL;
    cl_event own = NULL;
    event = event || !recording ? event : &own;
    cl_int code = is_task
                      ? next.clEnqueueTask(launch->queue, launch->kernel, launch->wait_count,
                                           launch->wait_list, event)
                      : next.clEnqueueNDRangeKernel(launch->queue, launch->kernel, launch->dims,
                                                    launch->offset, launch->global, launch->local,
                                                    launch->wait_count, launch->wait_list, event);
    if (code != CL_SUCCESS)
        tell_failed_launch(launch, code);
    if (recording)
        end_recording(recording, code == CL_SUCCESS ? *event : NULL);
    if (own)
        next.clReleaseEvent(own);
    return code;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                            const size_t *offset, const size_t *global, const size_t *local,
                            cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    Launch launch = {queue, kernel, dims, offset, global, local, wait_count, wait_list};
    return enqueue(&launch, false, event);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                           const cl_event *wait_list, cl_event *event)
{
    const size_t one = 1;
    return enqueue(&(Launch){queue, kernel, 1, NULL, &one, &one, wait_count, wait_list}, true,
                   event);
}

void follow_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue_range;
    table->clEnqueueTask = enqueue_task;
}
