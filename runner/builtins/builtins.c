/* After the survey: a part for each check, which only a witness can turn into a finding. */
#include "builtins/builtins.h"

#include "builtins/survey.h"
#include "builtins/witness.h"
#include "builtins/wording.h"
#include "harness/test.h"

typedef struct {
    const Check *check;
    size_t number; /* of the check */
    Aspect aspect;
    size_t input_count;
    Standing standing;
    bool follows_a_failure; /* of the check's other part */
} Subject;

static const Lead *lead_on(const Survey *survey, const Subject *subject)
{
    const Lead *of_trouble = NULL;
    for (const Lead *lead = survey->leads; lead < survey->leads + survey->lead_count; lead++) {
        if (lead->check != subject->number)
            continue;
        if (lead->outcome.symptom != SYMPTOM_WRONG_DATA)
            of_trouble = lead;
        else if (lead->aspect == subject->aspect)
            return lead;
    }
    return of_trouble;
}

static void conclude_as_surveyed(Test *t, const Subject *subject)
{
    conclude_right(t, label(subject->standing == MEASURED
                                ? "It ran for %zu inputs. The specification sets no bound."
                                : "Right for %zu inputs.",
                            subject->input_count)
                          .text);
}

static void note_what_is_only_advised(Test *t, const Subject *subject, const Lead *lead)
{
    const Form *form = subject->check->form;
    bool is_edge = subject->aspect == EDGE_CASES;
    unsigned since = is_edge ? form->edges_since : form->bound_since;
    judge_by(t, is_edge ? form->edge_rule : form->rule, STRICTLY);
    note(t, "%s The specification demands that only from OpenCL %u.%u.", lead->outcome.message,
         since / 100, since / 10 % 10);
}

static void conclude_unconfirmed(Test *t, const Subject *subject, const Lead *lead)
{
    if (lead->outcome.symptom == SYMPTOM_SILENCE) /* the survey has little patience */
        conclude_as_surveyed(t, subject);
    else
        note(t, "Alone it is right, but not in a program shared with other functions. %s",
             lead->outcome.message);
}

static void judge_subject(Test *t, const void *argument)
{
    const Subject *subject = argument;
    const Survey *survey = &t->request->survey;
    const Lead *lead = lead_on(survey, subject);
    bool is_of_data = lead && lead->outcome.symptom == SYMPTOM_WRONG_DATA;
    require(t, lead || subject->number < survey->reached, "The survey ended before this function.");
    require(t, !lead || is_of_data || !subject->follows_a_failure,
            "The function failed before these ran.");
    if (!lead) {
        conclude_as_surveyed(t, subject);
    } else if (lead->has_upset_gpu) {
        Outcome outcome = lead->outcome;
        outcome.message = format("%s That was in a kernel shared with other functions. It is not "
                                 "tried again, to spare the GPU.",
                                 outcome.message);
        outcome.stance.leniency = LOOSELY;
        outcome.has_step = true; /* the context's creation, as no step here shows it */
        outcome.step = 0;
        conclude(t, outcome);
    } else if (is_of_data && subject->standing == ADVISED) {
        note_what_is_only_advised(t, subject, lead);
    } else if (!confirm_lead(t, subject->check, subject->aspect, lead)) {
        conclude_unconfirmed(t, subject, lead);
    }
}

static Subject subject_of(const Check *check, size_t number, Aspect aspect)
{
    Subject subject = {check, number, aspect};
    for (size_t i = 0; i < check->input_count; i++)
        if (aspect_of(check, check->inputs[i]) == aspect && !subject.input_count++)
            subject.standing = standing_of(check->allowances, check->form, check->inputs[i]);
    return subject;
}

void check_builtins(Test *t)
{
    Checks checks = checks_of_case(t);
    if (!t->request->has_survey) {
        keep_quiet(t, "a shared program");
        survey_checks(t, checks);
        return;
    }
    t->forgets_after_steps = 1;
    for (size_t number = 0; number < checks.count; number++) {
        bool has_failed = false;
        for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            Subject subject = subject_of(&checks.items[number], number, aspect);
            if (!subject.input_count)
                continue;
            subject.follows_a_failure = has_failed;
            Status status =
                run_part(t, name_of_part(subject.check, aspect).text, judge_subject, &subject);
            /* A part that crashed or hung in an earlier worker is skipped in this one. */
            has_failed = status != STATUS_PASS && status != STATUS_NOTE;
        }
    }
    const Survey *survey = &t->request->survey;
    if (survey->reached < checks.count)
        note(t, "The survey had to stop after %zu of %zu checks, so some parts are skipped.",
             survey->reached, checks.count);
    else if (!survey->lead_count)
        summarize(t, "All %s parts are right.", count_label(t->part_count).text);
}
