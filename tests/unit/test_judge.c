/* The judge's whole policy. A row says what was seen, and the verdict that must follow. */
#include "unit.h"

#include "model/judge.h"

enum { MOST_ATTEMPTS = 3, MOST_PARTS = 3 };

typedef enum { CATALOGUE_C, CATALOGUE_FILE, USERS_FILE, HUNTED_FILE } Origin;
typedef enum { NOT_ASKED, FINDS_IT_CLEAN, GETS_OTHER_DATA, FINDS_A_RACE, HANGS } Simulation;

typedef struct {
    Outcome outcome;
    bool is_in_used_process;
    LaunchEnding launch_ending;
} Seen;

typedef struct {
    Status status;
    Kind kind; /* only KIND_VIOLATION may set violates_spec */
    Harm harm;
    bool is_flaky;
} Expected;

typedef struct {
    const char *name;
    Expected expected;
    Seen seen[MOST_ATTEMPTS];
    Origin origin;
    Simulation simulation;
    unsigned version; /* 0 stands for 3.0 */
    bool is_gpu, is_unfinished, depends_on_another;
} Row;

/* clang-format off */
#define UNDER(leniency, what, ...) {what, {RULE_C_BARRIER, leniency}, "said", __VA_ARGS__}
#define STRICT(what) UNDER(STRICTLY, what, false)
#define TWICE(...) {{__VA_ARGS__}, {__VA_ARGS__}}
#define DEATH(signal_name, in_call) UNDER(STRICTLY, SYMPTOM_DEATH, .signal = signal_name, .call = in_call)
#define CHANCE UNDER(STRICTLY, SYMPTOM_WRONG_ANSWER, .may_be_chance = true)
#define ABORT(leniency, with) UNDER(leniency, SYMPTOM_ABORT, .has_code = true, .code = with)
#define WRONG_DATA STRICT(SYMPTOM_WRONG_DATA)
#define RIGHT STRICT(SYMPTOM_RIGHT)

static const Row rows[] = {
    /* What is no finding has no harm. */
    {"a pass", {STATUS_PASS}, {{RIGHT}}},
    {"an unfit device", {STATUS_SKIP}, {{STRICT(SYMPTOM_UNFIT)}}},
    {"an open outcome", {STATUS_NOTE}, {{STRICT(SYMPTOM_OPEN)}}},
    {"our own mistake", {STATUS_ERROR, KIND_ERROR}, {{STRICT(SYMPTOM_OWN_MISTAKE)}}},

    /* Each symptom, seen twice in new processes. */
    {"wrong data", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}, TWICE(WRONG_DATA)},
    {"a crash", {STATUS_CRASH, KIND_VIOLATION, HARM_CRASH}, TWICE(DEATH("SIGSEGV", "clFinish"))},
    {"a hang", {STATUS_TIMEOUT, KIND_TIMEOUT, HARM_HANG}, TWICE(STRICT(SYMPTOM_SILENCE))},
    {"a refusal", {STATUS_FAIL, KIND_VIOLATION, HARM_VALID_REFUSED}, TWICE(STRICT(SYMPTOM_REFUSAL))},
    {"a wrong answer", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_ANSWER},
     TWICE(STRICT(SYMPTOM_WRONG_ANSWER))},
    {"an accepted mistake", {STATUS_FAIL, KIND_VIOLATION, HARM_INVALID_ACCEPTED},
     TWICE(STRICT(SYMPTOM_ACCEPTANCE))},
    {"the machine went down", {STATUS_INTERRUPTED, KIND_INTERRUPTED, HARM_CRASH},
     {{STRICT(SYMPTOM_VANISHED)}}},

    /* A rule must forbid it, for this version. */
    {"wrong data where the text is loose", {STATUS_FAIL, KIND_ROBUSTNESS, HARM_WRONG_DATA},
     TWICE(UNDER(LOOSELY, SYMPTOM_WRONG_DATA, false))},
    {"a wrong code where the text is loose", {STATUS_NOTE},
     {{UNDER(LOOSELY, SYMPTOM_WRONG_ANSWER, false)}}},
    {"a crash over a limit", {STATUS_CRASH, KIND_ROBUSTNESS, HARM_CRASH},
     TWICE(UNDER(OVER_THE_LIMIT, SYMPTOM_DEATH, false))},
    {"a crash on undefined input", {STATUS_CRASH, KIND_ROBUSTNESS, HARM_CRASH},
     TWICE({SYMPTOM_DEATH, {RULE_C_BARRIER, .is_undefined = true}, "said"})},
    {"wrong data on a version that we have not read", {STATUS_FAIL, KIND_ROBUSTNESS, HARM_WRONG_DATA},
     TWICE(WRONG_DATA), .version = 420},
    {"a refusal on such a version", {STATUS_NOTE}, {{STRICT(SYMPTOM_REFUSAL)}}, .version = 420},
    {"wrong data under no rule", {STATUS_FAIL, KIND_EXPECTATION, HARM_WRONG_DATA},
     TWICE({SYMPTOM_WRONG_DATA, .message = "said"})},
    {"a crash under no rule", {STATUS_CRASH, KIND_ROBUSTNESS, HARM_CRASH},
     TWICE({SYMPTOM_DEATH, .message = "said"})},

    /* A driver may abort any command. */
    {"an abort", {STATUS_FAIL, KIND_ROBUSTNESS, HARM_VALID_REFUSED},
     TWICE(ABORT(STRICTLY, CL_INVALID_COMMAND_QUEUE))},
    {"an abort for lack of resources", {STATUS_NOTE}, {{ABORT(STRICTLY, CL_OUT_OF_RESOURCES)}}},
    {"an abort of a long launch", {STATUS_NOTE}, {{ABORT(MAY_BE_ABORTED, CL_INVALID_COMMAND_QUEUE)}}},
    {"an abort over a limit", {STATUS_PASS}, {{ABORT(OVER_THE_LIMIT, CL_INVALID_COMMAND_QUEUE)}}},
    {"a watchdog's abort()", {STATUS_CRASH, KIND_ROBUSTNESS, HARM_CRASH},
     {{DEATH("SIGABRT", "clFinish"), false, LAUNCH_CUT_SHORT}}, .is_gpu = true},
    {"the same on a CPU, which has no watchdog", {STATUS_CRASH, KIND_VIOLATION, HARM_CRASH},
     TWICE(DEATH("SIGABRT", "clFinish"), false, LAUNCH_CUT_SHORT)},

    /* It must be the driver's doing. */
    {"a death by another's hand", {STATUS_CRASH, KIND_ROBUSTNESS, HARM_CRASH},
     TWICE(UNDER(STRICTLY, SYMPTOM_DEATH, .is_from_outside = true))},
    {"a broken installation", {STATUS_FAIL, KIND_SETUP, HARM_VALID_REFUSED},
     TWICE(UNDER(LOOSELY, SYMPTOM_REFUSAL, .is_setup_problem = true))},

    /* It must have been seen in a new process. */
    {"in a used process, then in a new one", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA},
     {{WRONG_DATA, true}, {WRONG_DATA}}},
    {"only in a used process", {STATUS_FAIL, KIND_UNCONFIRMED, HARM_WRONG_DATA, true},
     {{WRONG_DATA, true}, {RIGHT}}},
    {"in a used process, and never repeated", {STATUS_FAIL, KIND_UNCONFIRMED, HARM_WRONG_DATA},
     {{WRONG_DATA, true}}, .is_gpu = true},
    {"before the repeat", {STATUS_FAIL, KIND_UNCONFIRMED, HARM_WRONG_DATA}, {{WRONG_DATA}},
     .is_unfinished = true},
    {"only after another case", {STATUS_FAIL, KIND_ORDER, HARM_WRONG_DATA, true},
     {{WRONG_DATA, true}, {RIGHT}, {WRONG_DATA, true}}, .depends_on_another = true},
    {"wrong data in one new process of two", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA, true},
     {{WRONG_DATA}, {RIGHT}}},
    {"a new process's failure beats a used one's crash",
     {STATUS_FAIL, KIND_VIOLATION, HARM_CRASH, true},
     {{DEATH("SIGSEGV", "clFinish"), true}, {STRICT(SYMPTOM_REFUSAL)}}},
    {"a wrong time, once", {STATUS_FAIL, KIND_UNCONFIRMED, HARM_WRONG_ANSWER, true},
     {{CHANCE}, {RIGHT}}},
    {"a wrong time, twice", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_ANSWER}, TWICE(CHANCE)},

    /* Attempts that differ. */
    {"two signals", {STATUS_CRASH, KIND_VIOLATION, HARM_CRASH, true},
     {{DEATH("SIGSEGV", "clFinish")}, {DEATH("SIGABRT", "clFinish")}}},
    {"two calls", {STATUS_CRASH, KIND_VIOLATION, HARM_CRASH, true},
     {{DEATH("SIGSEGV", "clFinish")}, {DEATH("SIGSEGV", "clBuildProgram")}}},
    {"two calls of one launch", {STATUS_CRASH, KIND_VIOLATION, HARM_CRASH},
     {{{SYMPTOM_DEATH, {RULE_C_BARRIER, .is_in_launch = true}, "said", .call = "clWaitForEvents"}},
      {{SYMPTOM_DEATH, {RULE_C_BARRIER, .is_in_launch = true}, "said", .call = "clFlush"}}}},
    {"a crash, and at times wrong data", {STATUS_CRASH, KIND_VIOLATION, HARM_WRONG_DATA, true},
     {{DEATH("SIGSEGV", "clFinish")}, {WRONG_DATA}}},

    /* The input must be known to be valid. Ours is vetted; a user's needs Oclgrind's word. */
    {"our kernel file", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}, TWICE(WRONG_DATA),
     CATALOGUE_FILE},
    {"ours, with a race", {STATUS_FAIL, KIND_INVALID_KERNEL, HARM_WRONG_DATA}, TWICE(WRONG_DATA),
     CATALOGUE_FILE, FINDS_A_RACE},
    {"a user's, unchecked", {STATUS_FAIL, KIND_UNCHECKED, HARM_WRONG_DATA}, TWICE(WRONG_DATA),
     USERS_FILE},
    {"a user's, too slow to check", {STATUS_FAIL, KIND_UNCHECKED, HARM_WRONG_DATA},
     TWICE(WRONG_DATA), USERS_FILE, HANGS},
    {"a user's, clean", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}, TWICE(WRONG_DATA),
     USERS_FILE, FINDS_IT_CLEAN},
    {"a user's, with a wrong expectation", {STATUS_FAIL, KIND_EXPECTATION, HARM_WRONG_DATA},
     TWICE(WRONG_DATA), USERS_FILE, GETS_OTHER_DATA},
    {"a user's, with a race", {STATUS_CRASH, KIND_INVALID_KERNEL, HARM_CRASH},
     TWICE(DEATH("SIGSEGV", "clFinish")), USERS_FILE, FINDS_A_RACE},
    {"a user's, that does not build", {STATUS_FAIL, KIND_EXPECTATION, HARM_VALID_REFUSED},
     TWICE({SYMPTOM_REFUSAL, {RULE_GEN_VALID}, "said"}), USERS_FILE, FINDS_IT_CLEAN},

    /* The interpreter vouches for a hunted kernel, unless Oclgrind speaks against it. */
    {"a hunted one", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}, TWICE(WRONG_DATA), HUNTED_FILE},
    {"a hunted one that does not build", {STATUS_FAIL, KIND_VIOLATION, HARM_VALID_REFUSED},
     TWICE({SYMPTOM_REFUSAL, {RULE_GEN_VALID}, "said"}), HUNTED_FILE},
    {"a hunted one where Oclgrind differs too", {STATUS_FAIL, KIND_EXPECTATION, HARM_WRONG_DATA},
     TWICE(WRONG_DATA), HUNTED_FILE, GETS_OTHER_DATA},
    {"a hunted one with a race", {STATUS_FAIL, KIND_INVALID_KERNEL, HARM_WRONG_DATA},
     TWICE(WRONG_DATA), HUNTED_FILE, FINDS_A_RACE},
};

/* One attempt at a case with parts. */
typedef struct {
    Outcome parts[MOST_PARTS], body;
    size_t first_part;
    bool ended_early;
} SeenParts;

static const struct {
    const char *name;
    Expected whole, parts[MOST_PARTS];
    SeenParts seen[MOST_ATTEMPTS];
} rows_with_parts[] = {
    {"the worst part decides", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA},
     {{STATUS_PASS}, {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}},
     TWICE({RIGHT, WRONG_DATA}, RIGHT)},
    {"a crash has the status, and wrong data behind it the harm",
     {STATUS_CRASH, KIND_VIOLATION, HARM_WRONG_DATA},
     {{STATUS_CRASH, KIND_VIOLATION, HARM_CRASH}, {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA}},
     {{{DEATH("SIGSEGV", "clFinish")}, .ended_early = true},
      {{DEATH("SIGSEGV", "clFinish")}, .ended_early = true},
      {{WRONG_DATA}, .first_part = 1}}},
    {"only the part that varies is flaky", {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA, true},
     {{STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA},
      {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA, true}},
     {{{WRONG_DATA, WRONG_DATA}}, {{WRONG_DATA, RIGHT}}}},
    {"a failure outside the parts is listed beside them",
     {STATUS_FAIL, KIND_VIOLATION, HARM_VALID_REFUSED},
     {{STATUS_PASS}, {STATUS_FAIL, KIND_VIOLATION, HARM_VALID_REFUSED}},
     TWICE({RIGHT}, STRICT(SYMPTOM_REFUSAL))},
    {"of two failures, the violation speaks for the case",
     {STATUS_FAIL, KIND_VIOLATION, HARM_WRONG_DATA},
     {{STATUS_FAIL, KIND_ROBUSTNESS, HARM_WRONG_DATA},
      {STATUS_FAIL, KIND_VIOLATION, HARM_VALID_REFUSED}},
     TWICE({UNDER(LOOSELY, SYMPTOM_WRONG_DATA, false), STRICT(SYMPTOM_REFUSAL)})},
};
/* clang-format on */

static Label describe(Status status, Kind kind, Harm harm, bool is_flaky, bool violates_spec)
{
    return label("%s, %s, %s, %s, %s", status_name(status), kind ? kind_names[kind] : "no kind",
                 harm ? harm_names[harm] : "no harm", is_flaky ? "flaky" : "steady",
                 violates_spec ? "accuses" : "accuses nobody");
}

static void check(const char *name, const Verdict *verdict, Expected expected)
{
    Label wanted = describe(expected.status, expected.kind, expected.harm, expected.is_flaky,
                            expected.kind == KIND_VIOLATION);
    Label found = describe(verdict->status, verdict->kind, verdict->harm, verdict->is_flaky,
                           verdict->violates_spec);
    if (!equal(wanted.text, found.text))
        fail_msg("%s: wanted %s; found %s", name, wanted.text, found.text);
}

static Attempt simulated_attempt(Simulation simulation)
{
    Symptom symptom = simulation == HANGS             ? SYMPTOM_SILENCE
                      : simulation == GETS_OTHER_DATA ? SYMPTOM_WRONG_DATA
                                                      : SYMPTOM_RIGHT;
    return (Attempt){.body = {symptom, .message = "said"},
                     .output = simulation == FINDS_A_RACE ? "data race\n\tKernel: k\n" : NULL};
}

TEST(each_row_gets_its_verdict)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        Attempt attempts[MOST_ATTEMPTS], simulated = simulated_attempt(row->simulation);
        Inquiry inquiry = {attempts, .is_unfinished = row->is_unfinished};
        for (size_t i = 0; i < MOST_ATTEMPTS && row->seen[i].outcome.symptom; i++)
            attempts[inquiry.attempt_count++] =
                (Attempt){.body = row->seen[i].outcome,
                          .earlier_cases = row->seen[i].is_in_used_process,
                          .launch_ending = row->seen[i].launch_ending};
        inquiry.depends_on = (Texts){(const char *[]){"another"}, row->depends_on_another};
        inquiry.oclgrind = row->simulation ? &simulated : NULL;
        Listing listing = {.is_kernel_file = row->origin != CATALOGUE_C,
                           .is_users = row->origin >= USERS_FILE,
                           .is_generated = row->origin == HUNTED_FILE};
        JudgedDevice device = {"d0", row->version ? row->version : 300, !row->is_gpu};

        Result result = judge(&listing, &device, &inquiry);
        check(row->name, &result.verdict, row->expected);
        free_result(&result);
    }
}

static Attempt attempt_with_parts(const SeenParts *seen, PartOutcome *parts)
{
    static const char *const names[MOST_PARTS] = {"a", "b", "c"};
    Attempt attempt = {.body = seen->body,
                       .parts = parts,
                       .first_part = seen->first_part,
                       .ended_early = seen->ended_early};
    for (size_t i = 0; seen->first_part + i < MOST_PARTS && seen->parts[i].symptom; i++)
        parts[attempt.part_count++] = (PartOutcome){names[seen->first_part + i], seen->parts[i]};
    return attempt;
}

TEST(each_part_gets_its_own_verdict)
{
    for (size_t r = 0; r < COUNT_OF(rows_with_parts); r++) {
        const SeenParts *seen = rows_with_parts[r].seen;
        Attempt attempts[MOST_ATTEMPTS];
        PartOutcome parts[MOST_ATTEMPTS][MOST_PARTS];
        Inquiry inquiry = {attempts};
        for (size_t i = 0; i < MOST_ATTEMPTS && seen[i].parts[0].symptom; i++)
            attempts[inquiry.attempt_count++] = attempt_with_parts(&seen[i], parts[i]);

        Result result = judge(&(Listing){.file = ""}, &(JudgedDevice){"d0", 300, true}, &inquiry);
        check(rows_with_parts[r].name, &result.verdict, rows_with_parts[r].whole);
        for (size_t i = 0; i < MOST_PARTS; i++)
            check(rows_with_parts[r].name,
                  i < result.part_count ? &result.parts[i].verdict : &(Verdict){STATUS_NONE},
                  rows_with_parts[r].parts[i]);
        free_result(&result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_gets_its_verdict),
        cmocka_unit_test(each_part_gets_its_own_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
