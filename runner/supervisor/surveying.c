#include "supervisor/surveying.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/bulk.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/terminal.h"

/* Each costs a worker and a build. A driver that fails at everything is not asked for ever. */
enum { MOST_FAILED_PASSES = 400 };

typedef struct {
    Investigation *investigation;
    Survey survey;
    size_t failed_passes, trouble_count;
    bool has_stopped;
} Surveyor;

static const char *kept_copy(Surveyor *surveyor, const char *text)
{
    return text ? arena_keep(&surveyor->investigation->arena, copy_text(text)) : NULL;
}

static void add_lead(Surveyor *surveyor, Lead lead)
{
    Survey *survey = &surveyor->survey;
    lead.outcome.message = kept_copy(surveyor, lead.outcome.message);
    lead.outcome.call = kept_copy(surveyor, lead.outcome.call);
    lead.outcome.has_step = false;
    survey->leads = grow(survey->leads, survey->lead_count, sizeof lead);
    survey->leads[survey->lead_count++] = lead;
}

/* A function has one entry for all its widths. */
static void add_accuracy(Surveyor *surveyor, Accuracy news)
{
    Inquiry *inquiry = &surveyor->investigation->inquiry;
    size_t i = 0;
    while (i < inquiry->accuracy_count && !equal(inquiry->accuracies[i].function, news.function))
        i++;
    if (i == inquiry->accuracy_count)
        inquiry->accuracies = grow(inquiry->accuracies, inquiry->accuracy_count++, sizeof news);
    else if (inquiry->accuracies[i].worst_ulps >= news.worst_ulps)
        return;
    news.function = kept_copy(surveyor, news.function);
    news.input = kept_copy(surveyor, news.input);
    inquiry->accuracies[i] = news;
}

static void survey_span(Surveyor *surveyor, Span span, bool hunts_a_hang);

/* Each round that meets a hang waits it out, so those rounds are fewer and shorter. */
static void survey_in_pieces(Surveyor *surveyor, Span span, bool has_hung)
{
    size_t count = span.end - span.first, pieces = MIN_OF(count, has_hung ? 16 : 2);
    for (size_t i = 0; i < pieces; i++)
        survey_span(surveyor,
                    (Span){span.first + count * i / pieces, span.first + count * (i + 1) / pieces},
                    has_hung);
}

/* Splits the checks that were in hand, until one is left to blame. */
static void find_culprits(Surveyor *surveyor, Span busy, const Outcome *outcome)
{
    const Bench *bench = surveyor->investigation->bench;
    surveyor->has_stopped = outcome->is_setup_problem || outcome->symptom == SYMPTOM_UNFIT ||
                            ++surveyor->failed_passes == MOST_FAILED_PASSES ||
                            !may_attempt_again(bench);
    if (!surveyor->has_stopped && busy.end - busy.first > 1) {
        bool has_hung = outcome->symptom == SYMPTOM_SILENCE;
        size_t before = surveyor->trouble_count;
        survey_in_pieces(surveyor, busy, has_hung);
        /* That a large program takes longer than its pieces is no news. */
        if (surveyor->trouble_count > before || has_hung)
            return;
    }
    add_lead(surveyor, (Lead){busy.first, *outcome, bench->has_upset_gpu});
    surveyor->trouble_count++;
}

/* An end of 0 is the case's. */
static void survey_span(Surveyor *surveyor, Span span, bool hunts_a_hang)
{
    Investigation *investigation = surveyor->investigation;
    Request request = {.is_probe = true, .to_survey = span, .hunts_a_hang = hunts_a_hang};
    for (bool is_done = false; !is_done && !surveyor->has_stopped;) {
        Attempt pass = attempt_case(investigation->bench, investigation->listing, request);
        for (size_t i = 0; i < pass.lead_count; i++)
            add_lead(surveyor, pass.leads[i]);
        for (size_t i = 0; i < pass.accuracy_count; i++)
            add_accuracy(surveyor, pass.accuracies[i]);
        surveyor->survey.reached = MAX_OF(surveyor->survey.reached, pass.busy.first);
        /* The case never began. The attempt that follows meets the same, and tells why. */
        surveyor->has_stopped = !pass.busy.end;
        if (pass.busy.first < pass.busy.end)
            find_culprits(surveyor, pass.busy, &pass.body);
        is_done = pass.busy.first == pass.busy.end || pass.busy.end == span.end;
        request.first_part = pass.busy.end;
        free_attempt(&pass);
    }
}

/* The hash keeps the witnesses of two devices apart. */
static Label witness_name(const PartOutcome *part)
{
    Text words = {0};
    for (const char *at = part->name; *at; at++)
        if (is_name_character(*at) || is_name_character(at[1]))
            text_add_bytes(&words, is_name_character(*at) ? at : "-", 1);
    Label name = label("findings/%.100s-%.8s.cl", words.data,
                       digest_label(part->witness, strlen(part->witness)).text);
    free(words.data);
    return name;
}

/* Returns the file's path from the results' folder. Without it the steps still tell everything. */
static const char *store_witness(Investigation *investigation, const PartOutcome *part)
{
    Label name = witness_name(part);
    char *path = format("%s/%s", investigation->bench->settings->results_folder, name.text);
    int error = store_once(path, part->witness, strlen(part->witness));
    if (error)
        complain("cannot write %s: %s", path, uv_strerror(error));
    free(path);
    return error ? NULL : arena_keep(&investigation->arena, copy_text(name.text));
}

static void store_witnesses(Investigation *investigation, Attempt *attempt)
{
    unsigned version = investigation->bench->target->device.version;
    for (PartOutcome *part = attempt->parts; part < attempt->parts + attempt->part_count; part++) {
        bool is_needed = part->witness && is_finding(status_of_outcome(&part->outcome, version));
        part->witness = is_needed ? store_witness(investigation, part) : NULL;
    }
}

void survey_and_confirm(Investigation *investigation)
{
    Bench *bench = investigation->bench;
    Inquiry *inquiry = &investigation->inquiry;
    uint64_t start = uv_hrtime();
    Surveyor surveyor = {investigation};
    survey_span(&surveyor, (Span){0}, false);
    arena_keep(&investigation->arena, surveyor.survey.leads);
    arena_keep(&investigation->arena, inquiry->accuracies);
    if (stop_is_requested() && !bench->has_upset_gpu)
        return;

    uint64_t milliseconds = (uv_hrtime() - start) / 1000000;
    Request request = {.has_survey = true, .survey = surveyor.survey};
    if (surveyor.survey.lead_count)
        retire_worker(bench);
    add_attempt(investigation, attempt_case(bench, investigation->listing, request));
    inquiry->attempts[0].milliseconds += milliseconds;
    run_remaining_parts(investigation, request);
    for (size_t i = 0; i < inquiry->attempt_count; i++)
        store_witnesses(investigation, &inquiry->attempts[i]);
}
