#include "model/judge.h"

#include <stdlib.h>

#include "model/oclgrind.h"

const char rest_of_the_case[] = "The rest of the case";

/* In place of a part's number. */
#define BODY SIZE_MAX

typedef struct {
    const Listing *listing;
    const JudgedDevice *device;
    const Inquiry *inquiry;
    Result *result;
} Court;

/* GEN-VERSION: we cannot say what a version that we have not read forbids. */
static bool is_loose(Stance stance, unsigned version)
{
    bool is_known = version <= NEWEST_KNOWN_VERSION && (version || stance.rule == RULE_VS_FORMAT);
    return stance.leniency >= LOOSELY || !is_known;
}

static Status status_of_abort(const Outcome *outcome, unsigned version)
{
    Stance stance = outcome->stance;
    if (stance.leniency == OVER_THE_LIMIT)
        return STATUS_PASS;
    bool is_allowed = is_resource_code(outcome->code) || stance.leniency != STRICTLY ||
                      stance.is_undefined || is_loose(stance, version);
    return is_allowed ? STATUS_NOTE : STATUS_FAIL;
}

Status status_of_outcome(const Outcome *outcome, unsigned version)
{
    switch (outcome->symptom) {
    case SYMPTOM_NONE:
        return STATUS_NONE;
    case SYMPTOM_UNFIT:
        return STATUS_SKIP;
    case SYMPTOM_RIGHT:
        return STATUS_PASS;
    case SYMPTOM_OPEN:
        return STATUS_NOTE;
    case SYMPTOM_OWN_MISTAKE:
        return STATUS_ERROR;
    case SYMPTOM_WRONG_DATA:
        return STATUS_FAIL;
    case SYMPTOM_ABORT:
        return status_of_abort(outcome, version);
    case SYMPTOM_DEATH:
        return STATUS_CRASH;
    case SYMPTOM_SILENCE:
        return STATUS_TIMEOUT;
    case SYMPTOM_VANISHED:
        return STATUS_INTERRUPTED;
    default: /* a wrong code or number */
        return is_loose(outcome->stance, version) && !outcome->is_setup_problem ? STATUS_NOTE
                                                                                : STATUS_FAIL;
    }
}

Harm harm_of_symptom(Symptom symptom)
{
    switch (symptom) {
    case SYMPTOM_WRONG_DATA:
        return HARM_WRONG_DATA;
    case SYMPTOM_DEATH:
    case SYMPTOM_VANISHED:
        return HARM_CRASH;
    case SYMPTOM_SILENCE:
        return HARM_HANG;
    case SYMPTOM_REFUSAL:
    case SYMPTOM_ABORT:
        return HARM_VALID_REFUSED;
    case SYMPTOM_WRONG_ANSWER:
        return HARM_WRONG_ANSWER;
    case SYMPTOM_ACCEPTANCE:
        return HARM_INVALID_ACCEPTED;
    default:
        return HARM_NONE;
    }
}

Harm worse_harm(Harm a, Harm b)
{
    return a && b ? MIN_OF(a, b) : MAX_OF(a, b);
}

bool same_outcome(const Outcome *a, const Outcome *b)
{
    return a->symptom == b->symptom && a->code == b->code &&
           equal(a->signal ? a->signal : "", b->signal ? b->signal : "") &&
           equal(activity_of(a), activity_of(b));
}

/* NULL where the body is the worst. It has the last word on parts that did not fail. */
static const PartOutcome *worst_part(const Attempt *attempt, unsigned version)
{
    const PartOutcome *worst = NULL;
    Status worst_status = STATUS_NOTE;
    for (size_t i = 0; i < attempt->part_count; i++) {
        Status status = status_of_outcome(&attempt->parts[i].outcome, version);
        if (status > worst_status) {
            worst = &attempt->parts[i];
            worst_status = status;
        }
    }
    return status_of_outcome(&attempt->body, version) > worst_status ? NULL : worst;
}

const Outcome *worst_outcome(const Attempt *attempt, unsigned version)
{
    const PartOutcome *part = worst_part(attempt, version);
    return part ? &part->outcome : &attempt->body;
}

/* What the attempts showed of one part, or of the body. */
typedef struct {
    const Outcome *deciding;
    size_t attempt; /* that showed it */
    size_t alike;   /* the attempts that ended so */
    bool do_differ;
    Harm harm;
} Sightings;

/* NULL where the attempt says nothing of that part. */
static const Outcome *outcome_in(const Court *court, const Attempt *attempt, size_t number)
{
    if (attempt->is_superseded)
        return NULL;
    if (number != BODY)
        return find_part(attempt, number) ? &find_part(attempt, number)->outcome : NULL;
    /* The body of an attempt that left parts out does not sum up the case. */
    Status status = status_of_outcome(&attempt->body, court->device->version);
    return status > (attempt->first_part ? STATUS_NOTE : STATUS_NONE) ? &attempt->body : NULL;
}

/* A finding in a fresh process beats any in a used one, which earlier cases may have spoilt. */
static unsigned weight_of(const Court *court, const Attempt *attempt, const Outcome *outcome)
{
    Status status = status_of_outcome(outcome, court->device->version);
    bool is_fresh = attempt->earlier_cases == 0;
    return 2 * (status + (is_fresh && is_finding(status) ? STATUS_COUNT : 0)) + is_fresh;
}

static Sightings gather_sightings(const Court *court, size_t number)
{
    const Inquiry *inquiry = court->inquiry;
    Sightings sightings = {0};
    unsigned heaviest = 0;
    for (size_t i = 0; i < inquiry->attempt_count; i++) {
        const Outcome *outcome = outcome_in(court, &inquiry->attempts[i], number);
        if (outcome && weight_of(court, &inquiry->attempts[i], outcome) >= heaviest) {
            heaviest = weight_of(court, &inquiry->attempts[i], outcome);
            sightings = (Sightings){outcome, i};
        }
    }
    for (size_t i = 0; sightings.deciding && i < inquiry->attempt_count; i++) {
        const Attempt *attempt = &inquiry->attempts[i];
        const Outcome *outcome = outcome_in(court, attempt, number);
        if (!outcome) { /* a part that a case runs only when it has met a failure */
            sightings.do_differ |=
                number != BODY && number >= attempt->first_part && !attempt->ended_early;
            continue;
        }
        bool is_alike = same_outcome(outcome, sightings.deciding);
        sightings.alike += is_alike;
        sightings.do_differ |= !is_alike || outcome->is_erratic;
        if (is_finding(status_of_outcome(outcome, court->device->version)))
            sightings.harm = worse_harm(sightings.harm, harm_of_symptom(outcome->symptom));
    }
    return sightings;
}

static bool is_forbidden(const Court *court, const Sightings *sightings)
{
    const Outcome *outcome = sightings->deciding;
    const Attempt *attempt = &court->inquiry->attempts[sightings->attempt];
    /* A driver may end any command abnormally (AS-AFTERMATH), and Apple's ends the process when
     * its watchdog fires. */
    bool is_watchdog = outcome->symptom == SYMPTOM_DEATH && !court->device->is_cpu &&
                       attempt->launch_ending == LAUNCH_CUT_SHORT;
    return !is_loose(outcome->stance, court->device->version) && !outcome->stance.is_undefined &&
           !outcome->is_from_outside && !is_watchdog && outcome->symptom != SYMPTOM_ABORT;
}

static bool is_confirmed(const Court *court, const Sightings *sightings)
{
    bool is_fresh = court->inquiry->attempts[sightings->attempt].earlier_cases == 0;
    bool is_steady = sightings->alike >= 2 && !sightings->do_differ;
    return is_fresh && !court->inquiry->is_unfinished &&
           (is_steady || !sightings->deciding->may_be_chance);
}

static OclgrindView view_of_oclgrind(const Court *court, size_t number)
{
    const Attempt *simulated = court->inquiry->oclgrind;
    return !simulated ? OCLGRIND_NOT_ASKED
           : number == BODY
               ? oclgrind_view_beside(simulated, court->inquiry->attempts, court->listing)
               : oclgrind_view_of_part(simulated, number);
}

/* Of a failure or a crash. Each line that does not return lets the accusation stand. */
static Kind kind_of_fault(const Court *court, const Sightings *sightings, Rule rule, size_t number)
{
    const Outcome *outcome = sightings->deciding;
    const Listing *listing = court->listing;
    OclgrindView view = view_of_oclgrind(court, number);
    if (outcome->is_setup_problem)
        return KIND_SETUP;
    if (listing->is_kernel_file && view == OCLGRIND_OBJECTS)
        return KIND_INVALID_KERNEL;
    if (court->inquiry->depends_on.count)
        return KIND_ORDER;
    if (rule == RULE_NONE)
        return outcome->symptom == SYMPTOM_DEATH ? KIND_ROBUSTNESS : KIND_EXPECTATION;
    if (!is_forbidden(court, sightings))
        return KIND_ROBUSTNESS;
    if (!is_confirmed(court, sightings))
        return KIND_UNCONFIRMED;
    /* Where Oclgrind too disagrees with our interpreter, the mistake may be ours. */
    if (listing->is_generated ? view == OCLGRIND_DIFFERS
                              : listing->is_users && view != OCLGRIND_CLEAN)
        return view == OCLGRIND_DIFFERS && outcome->symptom == SYMPTOM_WRONG_DATA ? KIND_EXPECTATION
                                                                                  : KIND_UNCHECKED;
    return KIND_VIOLATION;
}

Kind kind_of_status(Status status)
{
    return status == STATUS_TIMEOUT       ? KIND_TIMEOUT
           : status == STATUS_INTERRUPTED ? KIND_INTERRUPTED
           : status == STATUS_ERROR       ? KIND_ERROR
                                          : KIND_NONE;
}

static Rule cited_rule(const Court *court, const Outcome *outcome, Status status)
{
    /* A typing error in a user's file gets a call refused that looks valid. */
    if (court->listing->is_users && !court->listing->is_generated &&
        outcome->stance.rule == RULE_GEN_VALID && outcome->symptom == SYMPTOM_REFUSAL)
        return RULE_NONE;
    bool is_wrong_abort = outcome->symptom == SYMPTOM_ABORT && status == STATUS_FAIL;
    return is_wrong_abort && outcome->stance.rule ? RULE_AS_AFTERMATH : outcome->stance.rule;
}

/* A refused build is decided by the check of its code, which follows the call. */
static const char *deciding_log(const Attempt *attempt, const Outcome *outcome)
{
    if (!outcome->has_step || !outcome->step || outcome->step >= attempt->step_count)
        return NULL;
    const Step *step = &attempt->steps[outcome->step];
    return step->kind == STEP_CODE && step[-1].kind == STEP_CALL ? step[-1].call.reply.log : NULL;
}

static Verdict verdict_on(const Court *court, size_t number)
{
    Sightings sightings = gather_sightings(court, number);
    if (!sightings.deciding)
        return (Verdict){STATUS_NONE};
    Verdict verdict = {
        .status = status_of_outcome(sightings.deciding, court->device->version),
        .harm = sightings.harm,
        .is_flaky = sightings.do_differ,
        .outcome = *sightings.deciding,
        .attempt = sightings.attempt,
        .output = court->inquiry->attempts[sightings.attempt].output,
        .log = deciding_log(&court->inquiry->attempts[sightings.attempt], sightings.deciding),
    };
    Rule rule = verdict.outcome.stance.rule = cited_rule(court, sightings.deciding, verdict.status);
    bool is_fault = verdict.status == STATUS_FAIL || verdict.status == STATUS_CRASH;
    verdict.kind =
        is_fault ? kind_of_fault(court, &sightings, rule, number) : kind_of_status(verdict.status);
    verdict.violates_spec = verdict.kind == KIND_VIOLATION;
    return verdict;
}

static const char *message_of_part(const Court *court, const char *name, const Outcome *outcome)
{
    return arena_keep(&court->result->arena, format("%s: %s", name, outcome->message));
}

static AttemptSummary sum_up(const Court *court, const Attempt *attempt, unsigned version)
{
    const PartOutcome *part = worst_part(attempt, version);
    Outcome outcome = part ? part->outcome : attempt->body;
    if (part)
        outcome.message = message_of_part(court, part->name, &outcome);
    if (outcome.symptom == SYMPTOM_NONE) /* it went on behind a crash in the last part */
        outcome = (Outcome){SYMPTOM_UNFIT, .message = "No part was left to run."};
    return (AttemptSummary){status_of_outcome(&outcome, version), outcome, attempt};
}

static Texts curing_switches(const Court *court, size_t number, const char *part_name)
{
    const Inquiry *inquiry = court->inquiry;
    unsigned version = court->device->version;
    Texts settings = {0};
    for (const SwitchedAttempt *each = inquiry->switched;
         each < inquiry->switched + inquiry->switched_count; each++) {
        const PartOutcome *part = number == BODY ? NULL : find_part(&each->attempt, number);
        const Outcome *outcome = number == BODY ? worst_outcome(&each->attempt, version)
                                 : part && equal(part->name, part_name) ? &part->outcome
                                                                        : NULL;
        if (outcome && status_of_outcome(outcome, version) == STATUS_PASS)
            add_text(&court->result->arena, &settings, each->setting);
    }
    return settings;
}

static PartResult result_of_part(const Court *court, size_t number, Verdict verdict)
{
    const Inquiry *inquiry = court->inquiry;
    const PartOutcome *deciding = find_part(&inquiry->attempts[verdict.attempt], number);
    PartResult part = {deciding->name, verdict, .witness = deciding->witness};
    if (!is_finding(verdict.status))
        return part;
    const PartOutcome *unoptimized =
        inquiry->unoptimized ? find_part(inquiry->unoptimized, number) : NULL;
    if (unoptimized && equal(unoptimized->name, part.name))
        part.unoptimized = status_of_outcome(&unoptimized->outcome, court->device->version);
    part.cured_by = curing_switches(court, number, part.name);
    part.view = view_of_oclgrind(court, number);
    return part;
}

static void judge_parts(const Court *court)
{
    const Inquiry *inquiry = court->inquiry;
    Result *result = court->result;
    size_t count = 0;
    for (size_t i = 0; i < inquiry->attempt_count; i++)
        count = MAX_OF(count, inquiry->attempts[i].first_part + inquiry->attempts[i].part_count);
    result->parts = arena_keep(&result->arena, allocate((count + 1) * sizeof(PartResult)));
    for (size_t number = 0; number < count; number++) {
        Verdict verdict = verdict_on(court, number);
        if (verdict.status)
            result->parts[result->part_count++] = result_of_part(court, number, verdict);
    }
}

/* Of two with one status, a violation says more. */
static bool outweighs(const Verdict *a, const Verdict *b)
{
    return a->status > b->status || (a->status == b->status && a->violates_spec > b->violates_spec);
}

/* The worst part speaks for the case, and the case does the harm of all its parts. */
static void judge_whole(const Court *court)
{
    Result *result = court->result;
    Verdict body = verdict_on(court, BODY);
    if (result->part_count && body.status > STATUS_NOTE)
        result->parts[result->part_count++] = (PartResult){rest_of_the_case, body};

    const PartResult *worst = NULL;
    Harm harm = body.harm;
    bool is_flaky = body.is_flaky;
    for (size_t i = 0; i < result->part_count; i++) {
        const PartResult *part = &result->parts[i];
        if (!worst || outweighs(&part->verdict, &worst->verdict))
            worst = part;
        harm = worse_harm(harm, part->verdict.harm);
        is_flaky |= part->verdict.is_flaky;
    }
    result->verdict = body;
    if (worst && (worst->verdict.status > STATUS_NOTE || !body.status)) {
        result->verdict = worst->verdict;
        if (worst->name != rest_of_the_case)
            result->verdict.outcome.message =
                message_of_part(court, worst->name, &worst->verdict.outcome);
    }
    result->verdict.harm = harm;
    result->verdict.is_flaky = is_flaky;
}

static void sum_up_attempts(const Court *court)
{
    const Inquiry *inquiry = court->inquiry;
    Result *result = court->result;
    result->attempt_count = inquiry->attempt_count;
    result->attempts =
        arena_keep(&result->arena, allocate(inquiry->attempt_count * sizeof(AttemptSummary)));
    result->ended_early = result->part_count > 0;
    for (size_t i = 0; i < inquiry->attempt_count; i++) {
        const Attempt *attempt = &inquiry->attempts[i];
        result->attempts[i] = sum_up(court, attempt, court->device->version);
        result->ended_early &= attempt->ended_early;
        if (!attempt->first_part && !inquiry->attempts[0].is_superseded)
            result->verdict.is_flaky |=
                !same_outcome(&result->attempts[i].outcome, &result->attempts[0].outcome);
    }
}

static Evidence sum_up_evidence(const Court *court)
{
    const Inquiry *inquiry = court->inquiry;
    Evidence evidence = {.cured_by = curing_switches(court, BODY, NULL),
                         .backtrace = inquiry->backtrace,
                         .oclgrind_version = inquiry->oclgrind_version};
    for (size_t i = 0; i < inquiry->switched_count; i++)
        add_text(&court->result->arena, &evidence.switches, inquiry->switched[i].setting);
    if (inquiry->unoptimized)
        evidence.unoptimized = sum_up(court, inquiry->unoptimized, court->device->version);
    if (inquiry->oclgrind) {
        evidence.view = view_of_oclgrind(court, BODY);
        evidence.oclgrind = sum_up(court, inquiry->oclgrind, OCLGRIND_OPENCL_VERSION);
        evidence.complaint =
            arena_keep(&court->result->arena,
                       oclgrind_complaint(inquiry->oclgrind, inquiry->attempts, court->listing));
        if (oclgrind_doubts_the_hosts_data(inquiry->oclgrind))
            evidence.oclgrind.outcome.message =
                "It may mistake the host's data for uninitialised memory.";
    } else if (inquiry->oclgrind_version) {
        evidence.view = OCLGRIND_UNJUDGED;
        evidence.oclgrind = (AttemptSummary){STATUS_SKIP, {.message = inquiry->oclgrind_excuse}};
    }
    return evidence;
}

Result judge(const Listing *listing, const JudgedDevice *device, const Inquiry *inquiry)
{
    Result result = {
        .case_id = listing->about.id,
        .device_id = device->id,
        .depends_on = inquiry->depends_on,
        .boundary = inquiry->boundary,
        .accuracies = inquiry->accuracies,
        .accuracy_count = inquiry->accuracy_count,
    };
    Court court = {listing, device, inquiry, &result};
    judge_parts(&court);
    judge_whole(&court);
    sum_up_attempts(&court);
    result.evidence = sum_up_evidence(&court);
    return result;
}

Result judge_without_attempt(const Listing *listing, const JudgedDevice *device, Symptom symptom,
                             const char *message)
{
    Outcome outcome = {symptom, {listing->about.rule}, message};
    Status status = status_of_outcome(&outcome, device->version);
    return (Result){
        .case_id = listing->about.id,
        .device_id = device->id,
        .verdict = {status, kind_of_status(status), harm_of_symptom(symptom), .outcome = outcome},
        .has_reset_gpu =
            symptom == SYMPTOM_VANISHED && !device->is_cpu && listing->about.tags & MAY_STALL,
    };
}
