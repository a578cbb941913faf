/* Compares the profiling counters with the host's clock.
 *
 * The host cannot tell when a command ended, only that it had by the time a wait returned, however
 * late. So it pauses between two launches. From the first one's QUEUED to the second one's END is
 * then at least that pause and at most the host's whole time, on any driver and under any load. */
#include <uv.h>

#include "harness/test.h"

static uint64_t counter(Test *t, cl_profiling_info query, const char *query_name)
{
    return answer_value(ask(t, t->last_launch, query, query_name, TYPE_ULONG, 1), 0).value;
}

typedef struct {
    double profiled, whole; /* in milliseconds */
} Timing;

static Timing time_a_pause(Test *t, Kernel *kernel, Geometry geometry, unsigned pause)
{
    uint64_t start = uv_hrtime();
    launch(t, kernel, geometry);
    uint64_t queued = counter(t, CL_PROFILING_COMMAND_QUEUED, "CL_PROFILING_COMMAND_QUEUED");
    for (uint64_t begun = uv_hrtime(); (uv_hrtime() - begun) / 1000000 < pause;)
        uv_sleep(1);
    launch(t, kernel, geometry);
    double whole = (double)(uv_hrtime() - start) / 1e6;
    uint64_t end = counter(t, CL_PROFILING_COMMAND_END, "CL_PROFILING_COMMAND_END");
    return (Timing){(double)(int64_t)(end - queued) / 1e6, whole};
}

void expect_profiled_time(Test *t, Kernel *kernel, uint64_t side, ClockMargins margins)
{
    Geometry geometry = {.global = RANGE(side), .local = RANGE(side)};
    unsigned pause = margins.shortest_milliseconds;
    Timing timing = {0};
    bool is_too_short = true, is_too_long = false;
    next_part(t);
    launch(t, kernel, geometry); /* a driver may compile during a first launch */
    for (unsigned round = 0; round < margins.launches && (is_too_short || is_too_long); round++) {
        timing = time_a_pause(t, kernel, geometry, pause);
        is_too_short = timing.profiled * 100 < (double)margins.least_percent * pause;
        is_too_long = timing.profiled * 100 > margins.most_percent * timing.whole;
    }
    next_part(t);
    Label percent = label("%.3g", timing.profiled * 100 / (is_too_short ? pause : timing.whole));
    ClockCheck check = {t->queue ? t->queue->name : NULL,
                        kernel->object->name,
                        percent.text,
                        side,
                        side,
                        margins.launches,
                        pause,
                        margins.least_percent,
                        margins.most_percent};
    record_step(t, (Step){STEP_CLOCK, .is_met = !is_too_short && !is_too_long, .clock = check});
    if (!is_too_short && !is_too_long) {
        conclude_right(t, "Every value is as expected.");
        return;
    }
    Outcome outcome = outcome_of(
        t, SYMPTOM_WRONG_ANSWER,
        format("From one launch's QUEUED to the END of the next, after a pause of %u ms, the "
               "profiled time is far %s the host's time in each of %u tries.",
               pause, is_too_short ? "below" : "above", margins.launches));
    outcome.may_be_chance = true;
    conclude(t, outcome);
    leave(t);
}
