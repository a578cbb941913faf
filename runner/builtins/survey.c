#include "builtins/survey.h"

#include <stdlib.h>

#include "base/event_pipe.h"
#include "builtins/source.h"
#include "builtins/wording.h"
#include "harness/test.h"

/* Compiling is nearly all the cost. Each kernel adds a fixed part to it, and a large one takes more
 * than its share. These bound the weights of their checks: see docs/speed.md. */
enum { HEAVIEST_KERNEL = 64, HEAVIEST_PROGRAM = 256 };

/* Of the deadline. What is merely slow gets all of it later, alone. */
static const double share_in_a_hunt = 0.125;

typedef struct {
    const Check *all;
    Span span; /* of the program, the kernel or the one check in hand */
    Program *program;
    Kernel *kernel;
    size_t first_in_kernel;
    double first_launch_seconds;
    bool *is_refused; /* where not NULL, set when the program does not build */
} Pack;

/* Should the worker die now, these are the checks to suspect. */
static void announce_span(const Test *t, Span span)
{
    send_event("busy", to_json(map_span, &span));
    send_event("renew", t->request->hunts_a_hang ? json_real(share_in_a_hunt) : NULL);
}

/* A survey that goes on past a crash builds the same programs, which a driver may have cached. */
static bool is_due(const Test *t, Span span)
{
    return span.end > t->request->first_part;
}

static bool can_share_a_program(const Check *a, const Check *b)
{
    return equal(a->options, b->options);
}

/* Constants need only one work-item, and a driver may compile a kernel anew for each group size. */
static bool can_share_a_kernel(const Check *a, const Check *b)
{
    return a->is_of_constants == b->is_of_constants;
}

/* A math function is long, and some drivers have a copy of it for each lane. */
static size_t weight_of(const Check *check)
{
    Rule rule = check->form->rule;
    return rule == RULE_C_ACCURACY || rule == RULE_C_FAST_MATH ? check->width : 1;
}

static Span next_span(const Check *all, size_t first, size_t end, size_t heaviest,
                      bool can_share(const Check *, const Check *))
{
    Span span = {first, first + 1};
    size_t weight = weight_of(&all[first]);
    for (; span.end < end && can_share(&all[first], &all[span.end]); span.end++) {
        weight += weight_of(&all[span.end]);
        if (weight > heaviest)
            break;
    }
    return span;
}

static Span next_kernel(const Pack *program, size_t first)
{
    return next_span(program->all, first, program->span.end, HEAVIEST_KERNEL, can_share_a_kernel);
}

static Label kernel_name(const Pack *program, Span kernel)
{
    return label("checks_from_%zu", kernel.first - program->span.first);
}

/* `which` chooses a check of the kernel. Arguments that it does not read get the results' buffer.
 */
static void launch_check(Test *t, const Pack *pack, int which, Buffer *const *buffers,
                         size_t buffer_count, size_t item_count)
{
    set_value(t, pack->kernel, 0, INTS(which));
    for (unsigned i = 0; i <= MOST_OPERANDS; i++)
        set_buffer(t, pack->kernel, 1 + i, buffers[i < buffer_count ? i : 0]);
    bool is_of_constants = pack->all[pack->span.first].is_of_constants;
    uint64_t side = is_of_constants ? 1 : fitting_side(t, pack->kernel, ITEMS_IN_A_GROUP);
    if (which >= 0)
        hurry_next_launch(t, pack->first_launch_seconds);
    if (!launch(t, pack->kernel, (Geometry){RANGE(is_of_constants ? 1 : item_count), RANGE(side)}))
        leave(t);
}

static void send_accuracy(Test *t, const Batch *batch, Spot worst)
{
    const Check *check = batch->check;
    Label function = name_of_function(check);
    Accuracy accuracy = {function.text, MIN_OF(worst.error, LARGEST_RECORDED_ERROR),
                         bound_of(check->allowances, check->form),
                         keep(t, input_text(batch, worst))};
    send_event("accuracy", to_json(map_accuracy, &accuracy));
}

static void send_lead(Test *t, const Pack *pack, const Batch *batch, Aspect aspect, Review review)
{
    Spot spot = review.worst_wrong;
    Batch item = part_of_batch(t, batch, spot.item, 1);
    Spot in_item = {0, spot.lane, spot.actual, spot.error};
    Lead lead = {
        .check = pack->span.first,
        .aspect = aspect,
        .item = spot.item,
        .lane = spot.lane,
        .wrong_count = review.wrong_count,
        .outcome = {SYMPTOM_WRONG_DATA, .message = keep(t, describe_wrong_result(&item, in_item))},
    };
    send_event("lead", to_json(map_lead, &lead));
}

static void survey_check(Test *t, const void *argument)
{
    const Pack *pack = argument;
    const Check *check = &pack->all[pack->span.first];
    const Form *form = check->form;
    announce_span(t, pack->span);
    Batch batch = whole_batch(t, check);
    size_t length = place_in_buffer(check, &form->result, batch.item_count, 0), count = 1;
    Buffer *buffers[1 + MOST_OPERANDS] = {buffer(t, sentinel(form->result.type, length))};
    for (size_t i = 0; i < form->argument_count && !check->is_of_constants; i++)
        buffers[count++] = buffer(t, buffer_contents(t, &batch, &form->arguments[i]));
    launch_check(t, pack, (int)(pack->span.first - pack->first_in_kernel), buffers, count,
                 batch.item_count);

    const void *results = read_contents(t, buffers[0], form->result.type);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        Review review = review_results(&batch, aspect, results);
        if (review.has_measured && bound_of(check->allowances, form) != 0)
            send_accuracy(t, &batch, review.worst);
        if (review.wrong_count)
            send_lead(t, pack, &batch, aspect, review);
    }
}

static void survey_kernel(Test *t, const void *argument)
{
    Pack pack = *(const Pack *)argument;
    announce_span(t, pack.span);
    /* Some drivers compile at the first launch. This one chooses no check. */
    Buffer *nothing = buffer(t, sentinel(TYPE_UCHAR, 1));
    launch_check(t, &pack, -1, &nothing, 1, ITEMS_IN_A_GROUP);
    pack.first_launch_seconds = seconds_of_last_launch(t);
    for (size_t i = pack.first_in_kernel, end = pack.span.end; i < end; i++) {
        pack.span = (Span){i, i + 1};
        if (is_due(t, pack.span))
            run_in_scope(t, survey_check, &pack);
    }
}

static void build_pack(Test *t, const void *argument)
{
    Pack *pack = (Pack *)argument;
    const Check *first = &pack->all[pack->span.first];
    Text source = {0};
    add_pragmas(&source, first, pack->span.end - pack->span.first);
    for (Span span = {.end = pack->span.first}; span.end < pack->span.end;) {
        span = next_kernel(pack, span.end);
        add_shared_kernel(t, &source, kernel_name(pack, span).text, &pack->all[span.first],
                          span.end - span.first);
    }
    pack->program = build_source(t, keep(t, text_finish(&source)), first->options, NULL);
}

static void survey_program(Test *t, const void *argument);

/* A refused build does the worker no harm, so the halves are tried at once. Any other failure ends
 * this pass, and the supervisor takes it from there. */
static void survey_halves(Test *t, const Pack *pack)
{
    Span span = pack->span;
    size_t middle = (span.first + span.end) / 2;
    if (t->outcome.code != CL_BUILD_PROGRAM_FAILURE || t->is_halted)
        leave(t);
    if (pack->is_refused)
        *pack->is_refused = true;
    Lead lead = {span.first, t->outcome};
    lead.outcome.message = keep(t, copy_text(t->outcome.message));
    withdraw_outcome(t);
    bool is_a_half_refused = false;
    Span halves[] = {{span.first, middle}, {middle, span.end}};
    for (size_t i = 0; i < COUNT_OF(halves) && middle > span.first; i++)
        run_in_scope(t, survey_program,
                     &(Pack){pack->all, halves[i], .is_refused = &is_a_half_refused});
    /* Where only the whole is refused, its first check carries the news. */
    bool has_tried_all = span.first >= t->request->first_part;
    if (has_tried_all && !is_a_half_refused)
        send_event("lead", to_json(map_lead, &lead));
}

static void survey_program(Test *t, const void *argument)
{
    Pack pack = *(const Pack *)argument;
    if (!is_due(t, pack.span))
        return;
    announce_span(t, pack.span);
    if (!run_guarded(t, build_pack, &pack)) {
        survey_halves(t, &pack);
        return;
    }
    for (Span span = {.end = pack.span.first}; span.end < pack.span.end;) {
        span = next_kernel(&pack, span.end);
        if (!is_due(t, span))
            continue;
        announce_span(t, span);
        Kernel *kernel = kernel_of(t, pack.program, kernel_name(&pack, span).text);
        run_in_scope(t, survey_kernel, &(Pack){pack.all, span, pack.program, kernel, span.first});
    }
}

void survey_checks(Test *t, Checks checks)
{
    Span wanted = t->request->to_survey;
    size_t end = wanted.end ? MIN_OF(wanted.end, checks.count) : checks.count;
    for (Span span = {.end = wanted.first}; span.end < end;) {
        span = next_span(checks.items, span.end, end, HEAVIEST_PROGRAM, can_share_a_program);
        run_in_scope(t, survey_program, &(Pack){checks.items, span});
    }
    announce_span(t, (Span){end, end});
    conclude_right(t, "The survey is over.");
}
