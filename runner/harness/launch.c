/* Launches, judged by the rule model. */
#include <math.h>
#include <uv.h>

#include "base/event_pipe.h"
#include "harness/calls.h"
#include "model/device.h"

/* Windows resets a GPU that is busy with one launch for two seconds. */
static const double longest_gpu_seconds = 1;
/* Of the deadline, for a launch that needs milliseconds. */
static const double hurried_share = 0.05;

static _Noreturn void end_after_abort(Test *t, cl_int code)
{
    if (t->stance.is_in_launch)
        send_event("aborted", NULL);
    Outcome outcome = {SYMPTOM_ABORT,    t->stance,
                       .has_code = true, .call = "clWaitForEvents",
                       .code = code,     .may_be_chance = true};
    Status status = status_here(t, &outcome);
    outcome.message = format("The command ended with %s, %s.", code_label(code).text,
                             status == STATUS_PASS   ? "a proper way to refuse it"
                             : status == STATUS_NOTE ? "which the specification allows here"
                                                     : "where it should reach CL_COMPLETE");
    record_step(t, (Step){STEP_COMPLETION, .is_met = status != STATUS_FAIL, .code = {code}});
    conclude(t, outcome);
    t->is_tainted = t->is_halted = true;
    leave(t);
}

/* AS-STATUS: only the event's status tells whether a command was aborted. */
void await(Test *t, Event *event)
{
    cl_int wait_code =
        invoke(t, announce(t, OPENCL("clWaitForEvents", with_object("event", event))));
    record_code(t, wait_code);

    Call question = OPENCL("clGetEventInfo", with_object("event", event),
                           with_query(CL_EVENT_COMMAND_EXECUTION_STATUS), with_room(TYPE_INT, 1));
    question.is_implied = true;
    Announced *asked = announce(t, question);
    cl_int code = invoke(t, asked), status = *(cl_int *)asked->made->contents;
    t->reply = (Reply){.has_status = true, .status = status};
    record_code(t, code);
    if (status < 0 || wait_code != CL_SUCCESS)
        end_after_abort(t, status < 0 ? status : wait_code);
    if (code != CL_SUCCESS)
        returned(t, code);
}

bool group_fits(Test *t, const Kernel *kernel, Range group)
{
    const DeviceLimits *limits = &device(t)->limits;
    return sides_fit(limits, group) &&
           range_volume(group) <= MIN_OF(kernel->limits.max_group, limits->max_group);
}

uint64_t fitting_side(Test *t, const Kernel *kernel, uint64_t size)
{
    uint64_t side = size;
    while (side > 1 && (size % side || !group_fits(t, kernel, RANGE(side))))
        side--;
    return side;
}

/* Cites the case's own rule where it is among those broken, and gives every reason. */
static Demand demand_of(Test *t, const Ruling *ruling)
{
    Demand demand = {ruling->rule, "", ruling->breach_count > 0};
    if (!ruling->breach_count && t->stance.leniency >= MAY_BE_REFUSED)
        demand.rule = t->stance.rule;
    /* Drivers that ignore a kernel's own limit run such a launch, and programs rely on that. */
    demand.is_runnable = ruling->breach_count == 1 && ruling->rule == RULE_ND_KERNEL_MAX;
    Text reasons = {0};
    for (size_t i = 0; i < ruling->breach_count; i++) {
        const Breach *breach = &ruling->breaches[i];
        if (breach->rule == t->stance.rule && breach->is_strict == ruling->breaches[0].is_strict)
            demand.rule = breach->rule;
        text_join(&reasons, ", and ", "%s", breach->reason.text);
    }
    demand.reason = keep(t, text_finish(&reasons));
    return demand;
}

/* A death in the enqueue of an invalid launch is judged by the rule that the launch breaks. */
static Announced *announce_launch(Test *t, Kernel *kernel, Geometry geometry, const Ruling *ruling,
                                  Rule rule)
{
    Premise premises[MOST_PREMISES];
    CallStep step = {.rule = rule, .is_valid = !ruling->breach_count, .premises = premises};
    step.premise_count =
        premises_of_launch(&device(t)->limits, rule, step.is_valid, geometry.local, premises);
    Call request =
        OPENCL("clEnqueueNDRangeKernel", with_object("kernel", kernel->object),
               with_sizes("global", geometry.global), with_sizes("local", geometry.local),
               with_sizes("offset", geometry.offset));
    request.launch = &step;
    request.stance = t->stance;
    request.stance.is_in_launch = true;
    request.stance.is_undefined |= ruling->expectation.is_undefined;
    if (ruling->breach_count && t->stance.rule)
        request.stance.rule = rule;
    expect_of_next_call(t, ruling->expectation);
    return announce(t, request);
}

void hurry_next_launch(Test *t, double first_seconds)
{
    /* A GPU may be busy for another program, and ending a launch there is not for free. */
    if (!is_cpu(device(t)->description))
        return;
    double seconds = ceil(hurried_share * deadline_seconds(t) + 2 * first_seconds);
    t->share_of_deadline = MIN_OF(seconds / deadline_seconds(t), 1);
}

bool launch(Test *t, Kernel *kernel, Geometry geometry)
{
    require(t, !t->request->spares_the_gpu || t->stance.leniency != MAY_BE_ABORTED,
            "The GPU was reset earlier in this run, and this launch could reset it again.");
    Ruling ruling = rule_on_launch(&device(t)->limits, &kernel->limits, geometry);
    Demand demand = demand_of(t, &ruling);
    Announced *announced = announce_launch(t, kernel, geometry, &ruling, demand.rule);
    Stance in_launch = t->stance_sent, before = t->stance;
    t->last_launch = announced->made;

    bool is_hurried = t->share_of_deadline > 0;
    if (is_hurried)
        send_event("renew", json_real(t->share_of_deadline));
    t->share_of_deadline = 0;
    uint64_t start = uv_hrtime();
    cl_int code = invoke(t, announced);
    if (code != CL_SUCCESS)
        send_stance(t, before);
    if (code != CL_SUCCESS && !ruling.breach_count && t->stance.leniency < MAY_BE_REFUSED)
        demand.reason = keep(t, format("%s is within the limits that the driver reports",
                                       geometry_label(geometry).text));
    if (!returned_against(t, code, demand))
        return false;

    t->has_launched = true;
    t->is_tainted |= ruling.expectation.is_undefined;
    t->stance = in_launch;
    await(t, announced->made);
    t->launch_seconds = (double)(uv_hrtime() - start) / 1e9;
    if (is_hurried)
        send_event("renew", NULL);
    t->stance = (Stance){before.rule, before.leniency, in_launch.is_undefined};
    send_stance(t, t->stance);
    return true;
}

double seconds_of_last_launch(Test *t)
{
    return t->launch_seconds;
}

double longest_launch_seconds(Test *t)
{
    double within_deadline = deadline_seconds(t) / 2;
    return is_cpu(device(t)->description) ? within_deadline
                                          : MIN_OF(within_deadline, longest_gpu_seconds);
}
