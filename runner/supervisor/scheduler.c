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
    Target target;
    bool *shares_a_gpu; /* with each device, itself included */
    size_t next;        /* the first case not yet handed out */
    size_t lanes;       /* threads that hold a worker on this device */
    unsigned gpu_resets;
} Queue;

typedef struct {
    const Plan *plan;
    Queue *queues;
    size_t device_count;
    bool cpu_is_being_timed;
    uv_mutex_t lock;
    uv_cond_t changed;
} Schedule;

/* NULL when the device has nothing left. */
static const Listing *next_case(Schedule *schedule, size_t device)
{
    const Plan *plan = schedule->plan;
    Queue *queue = &schedule->queues[device];
    while (queue->next < plan->selection->count &&
           journal_is_settled(plan->journal, device, queue->next))
        queue->next++;
    return queue->next < plan->selection->count ? &plan->selection->listings[queue->next] : NULL;
}

static bool times_the_cpu(const Schedule *schedule, size_t device, const Listing *listing)
{
    return listing->about.tags & TIMES_ITSELF && schedule->queues[device].target.device.is_cpu;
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
    if (queue->target.device.is_cpu)
        return schedule->plan->selection->count - queue->next >=
               queue->lanes * CASES_WORTH_A_WORKER;
    for (size_t other = 0; other < schedule->device_count; other++)
        if (schedule->queues[other].lanes && queue->shares_a_gpu[other])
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

static void count_gpu_reset(Schedule *schedule, size_t device)
{
    for (size_t other = 0; other < schedule->device_count; other++)
        schedule->queues[other].gpu_resets += schedule->queues[device].shares_a_gpu[other];
}

/* Called with the lock held, which it gives up while a case runs. */
static void work_on_device(Schedule *schedule, size_t index)
{
    const Plan *plan = schedule->plan;
    Queue *queue = &schedule->queues[index];
    Bench bench = {&queue->target, &plan->settings};
    queue->lanes++;
    while (!stop_is_requested() && can_start(schedule, index)) {
        const Listing *listing = &plan->selection->listings[queue->next++];
        bool is_timed = times_the_cpu(schedule, index, listing);
        schedule->cpu_is_being_timed |= is_timed;
        bench.earlier_gpu_resets = queue->gpu_resets;
        plan->on_start(plan->listener, listing, queue->target.device.id);
        uv_mutex_unlock(&schedule->lock);

        Examination examination = {plan->selection, plan->journal};
        examine(&examination, &bench, listing);

        uv_mutex_lock(&schedule->lock);
        if (examination.result.verdict.status)
            plan->on_result(plan->listener, &examination.result);
        if (bench.has_reset_gpu)
            count_gpu_reset(schedule, index);
        free_examination(&examination);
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

static Queue queue_for(const Plan *plan, const json_t *device)
{
    Queue queue = {target_of(plan->discovery, device)};
    Arena *arena = &queue.target.arena;
    queue.target.known_issues = issues_that_apply(plan->known_issues, plan->host, device, arena);
    queue.shares_a_gpu = arena_keep(arena, allocate(json_array_size(plan->devices) * sizeof(bool)));
    FOR_EACH (other, plan->devices)
        queue.shares_a_gpu[other_index] = may_share_a_gpu(device, other);
    return queue;
}

/* A run that goes on must remember what its first stretch did to a GPU. */
static void count_earlier_gpu_resets(Schedule *schedule, size_t device)
{
    for (size_t i = 0; i < schedule->plan->selection->count; i++) {
        Result earlier = journal_read_result(schedule->plan->journal, device, i);
        if (earlier.has_reset_gpu)
            count_gpu_reset(schedule, device);
        free_result(&earlier);
    }
}

void carry_out(const Plan *plan)
{
    size_t device_count = json_array_size(plan->devices);
    Schedule schedule = {plan, allocate(device_count * sizeof(Queue)),
                         .device_count = device_count};
    FOR_EACH (device, plan->devices)
        schedule.queues[device_index] = queue_for(plan, device);
    for (size_t device = 0; device < device_count; device++)
        count_earlier_gpu_resets(&schedule, device);

    uv_mutex_init(&schedule.lock);
    uv_cond_init(&schedule.changed);
    run_on_threads(plan->jobs, run_lane, &schedule);
    uv_cond_destroy(&schedule.changed);
    uv_mutex_destroy(&schedule.lock);
    for (size_t device = 0; device < device_count; device++)
        free_target(&schedule.queues[device].target);
    free(schedule.queues);
}
