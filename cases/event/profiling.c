#include "harness/harness.h"

static void matches_wall_clock(Test *t)
{
    Kernel *kernel = build(t, "spend_time", "");
    set_output(t, kernel, 0, TYPE_UINT, 1);
    set_value(t, kernel, 1, UINTS(16));
    switch_to_new_queue(t, CL_QUEUE_PROFILING_ENABLE);
    /* Wide enough for a coarse timer; a wrong unit is off by far more. */
    ClockMargins margins = {
        .shortest_milliseconds = 100, .launches = 3, .least_percent = 50, .most_percent = 200};
    expect_profiled_time(t, kernel, fitting_side(t, kernel, 32), margins);
    summarize(t, "The profiled time agrees with the host's clock.");
}

static const Case cases[] = {
    {"event/profiling-matches-wall-clock", .asks = "Are profiling times in nanoseconds?",
     .story = "On an Apple GPU they were off by a factor of about 42, which the thread links to "
              "the tick of the system's timer.",
     .source = "Apple M1 Pro, 2023: https://github.com/openmm/openmm/issues/2489",
     .rule = RULE_EV_PROFILING, .tags = TIMES_ITSELF, .run = matches_wall_clock},
};
