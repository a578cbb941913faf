#include "supervisor/scheduler.h"

#include <stdlib.h>
#include <uv.h>

#include "base/json.h"
#include "model/device.h"
#include "supervisor/examination.h"
#include "supervisor/threads.h"

/* A further worker on a CPU costs about as much as this many cases. */
enum { CASES_WORTH_A_WORKER = 2 };

#define NO_DEVICE SIZE_MAX

typedef struct {
    size_t next;  /* the first case not yet handed out */
    size_t lanes; /* threads that hold a worker on this device */
} Queue;

typedef struct {
    const Plan *plan;
    Queue *queues;
    size_t device_count;
    bool cpu_is_being_timed;
    uv_mutex_t lock;
    uv_cond_t changed;
} Schedule;

static const json_t *device_at(const Schedule *schedule, size_t index)
{
    return json_array_get(schedule->plan->devices, index);
}

/* NULL when the device has nothing left. */
static const Listing *next_case(Schedule *schedule, size_t device)
{
    const Plan *plan = schedule->plan;
    Queue *queue = &schedule->queues[device];
    while (queue->next < plan->selection->count &&
           journal_has_result(plan->journal, device, queue->next))
        queue->next++;
    return queue->next < plan->selection->count ? &plan->selection->listings[queue->next] : NULL;
}

static bool times_the_cpu(const Schedule *schedule, size_t device, const Listing *listing)
{
    return listing->tags & TIMES_ITSELF && is_cpu(device_at(schedule, device));
}

static bool can_start(Schedule *schedule, size_t device)
{
    const Listing *listing = next_case(schedule, device);
    return listing && !(schedule->cpu_is_being_timed && times_the_cpu(schedule, device, listing));
}

static bool can_join(Schedule *schedule, size_t device)
{
    const Queue *queue = &schedule->queues[device];
    if (!can_start(schedule, device))
        return false;
    if (is_cpu(device_at(schedule, device)))
        return schedule->plan->selection->count - queue->next >=
               queue->lanes * CASES_WORTH_A_WORKER;
    for (size_t other = 0; other < schedule->device_count; other++)
        if (schedule->queues[other].lanes &&
            may_share_a_gpu(device_at(schedule, device), device_at(schedule, other)))
            return false;
    return true;
}

/* Waits for a device that has room for one more worker; the least busy comes first. */
static size_t join_a_device(Schedule *schedule)
{
    for (;;) {
        size_t best = NO_DEVICE;
        bool is_work_left = false;
        for (size_t device = 0; device < schedule->device_count; device++) {
            is_work_left |= next_case(schedule, device) != NULL;
            if (can_join(schedule, device) &&
                (best == NO_DEVICE ||
                 schedule->queues[device].lanes < schedule->queues[best].lanes))
                best = device;
        }
        if (stop_is_requested() || !is_work_left)
            return NO_DEVICE;
        if (best != NO_DEVICE)
            return best;
        uv_cond_wait(&schedule->changed, &schedule->lock);
    }
}

/* Called with the lock held, which it gives up while a case runs. */
static void work_on_device(Schedule *schedule, size_t index)
{
    const Plan *plan = schedule->plan;
    const json_t *device = device_at(schedule, index);
    Bench bench = {device, environment_of(plan->discovery, device), .settings = plan->settings};
    Queue *queue = &schedule->queues[index];
    queue->lanes++;
    while (!stop_is_requested() && can_start(schedule, index)) {
        const Listing *listing = &plan->selection->listings[queue->next++];
        bool is_timed = times_the_cpu(schedule, index, listing);
        schedule->cpu_is_being_timed |= is_timed;
        plan->on_start(plan->listener, listing, device);
        uv_mutex_unlock(&schedule->lock);

        json_t *result = examine(plan, &bench, listing);

        uv_mutex_lock(&schedule->lock);
        if (result)
            plan->on_result(plan->listener, result, device);
        json_decref(result);
        schedule->cpu_is_being_timed &= !is_timed;
        uv_cond_broadcast(&schedule->changed);
    }
    retire_worker(&bench);
    queue->lanes--;
    uv_cond_broadcast(&schedule->changed);
}

static void run_lane(void *shared)
{
    Schedule *schedule = shared;
    uv_mutex_lock(&schedule->lock);
    for (size_t device; (device = join_a_device(schedule)) != NO_DEVICE;)
        work_on_device(schedule, device);
    uv_mutex_unlock(&schedule->lock);
}

void carry_out(const Plan *plan)
{
    size_t device_count = json_array_size(plan->devices);
    Schedule schedule = {plan, allocate(device_count * sizeof(Queue)),
                         .device_count = device_count};
    uv_mutex_init(&schedule.lock);
    uv_cond_init(&schedule.changed);
    run_on_threads(plan->jobs, run_lane, &schedule);
    uv_cond_destroy(&schedule.changed);
    uv_mutex_destroy(&schedule.lock);
    free(schedule.queues);
}
