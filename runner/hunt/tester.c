#include "hunt/tester.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "hunt/as_file.h"
#include "hunt/printer.h"

/* A compiler may leak, and memory must stay flat over hours. */
enum { PROGRAMS_PER_WORKER = 24, WORDS_OF_A_CLUE = 6, MOST_UNCONFIRMED_FILES = 20 };

bool are_alike(const Sighting *a, const Sighting *b)
{
    return a->symptom == b->symptom && a->is_in_build == b->is_in_build &&
           equal(a->activity.text, b->activity.text) &&
           equal(a->signal_or_code.text, b->signal_or_code.text) &&
           equal(a->clue.text, b->clue.text);
}

/* Numbers and names with digits in them belong to one kernel, and so do quoted names. */
static Label plain_words(const char *line)
{
    Text words = {0};
    for (unsigned count = 0; *line && *line != '\n' && count < WORDS_OF_A_CLUE;) {
        size_t length = 0, letters = 0;
        for (; is_name_character(line[length]) || line[length] == '/'; length++)
            letters += isalpha((unsigned char)line[length]) != 0;
        if (letters == length && length > 2 && length < 24) {
            text_join(&words, "-", "%.*s", (int)length, line);
            count++;
        }
        line += MAX_OF(length, 1);
    }
    Label clue = label("%s", words.data ? words.data : "");
    for (char *at = clue.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    free(words.data);
    return clue;
}

static Label clue_in(const char *text)
{
    static const char *const markers[] = {"Assertion",   "panicked at", "ERROR:", "UNREACHABLE",
                                          "error:",      "Error:",      "error ", "fatal",
                                          "unsupported", "Unsupported"};
    for (size_t i = 0; text && i < COUNT_OF(markers); i++)
        if (strstr(text, markers[i]))
            return plain_words(strstr(text, markers[i]) + strlen(markers[i]));
    return (Label){""};
}

/* A driver that gives up says why just before. */
static Label last_words(const char *output)
{
    Label words = {""};
    char *lines = copy_text(output ? output : ""), *cursor = lines;
    for (const char *line; (line = next_field(&cursor, "\n")) != NULL;)
        if (*plain_words(line).text)
            words = strstr(line, "warning") ? (Label){""} : plain_words(line);
    free(lines);
    return words;
}

/* What the C library says then depends on the bytes that were hit, and not on the fault. */
static bool tells_of_a_damaged_heap(const char *output)
{
    static const char *const signs[] = {
        "free(): ",    "malloc(): ",       "malloc: ",  "realloc(): ",
        "double free", "munmap_chunk(): ", "corrupted "};
    for (size_t i = 0; output && i < COUNT_OF(signs); i++)
        if (strstr(output, signs[i]))
            return true;
    return false;
}

static Sighting sighting_of(const Tester *tester, const Attempt *attempt, const Outcome *outcome)
{
    Status status = status_of_outcome(outcome, tester->bench->target->device.version);
    Sighting sighting = {outcome->symptom, is_finding(status) && status != STATUS_INTERRUPTED,
                         .is_in_build = equal(activity_of(outcome), "clBuildProgram"),
                         label("%s", activity_of(outcome))};
    const CallStep *build = find_call(attempt, "clBuildProgram");
    if (outcome->symptom == SYMPTOM_DEATH) {
        sighting.signal_or_code = label("%s", outcome->signal ? outcome->signal : "exit");
        sighting.clue = clue_in(attempt->output);
        if (!*sighting.clue.text && !equal(sighting.signal_or_code.text, "SIGSEGV"))
            sighting.clue = last_words(attempt->output);
        if (tells_of_a_damaged_heap(attempt->output)) {
            sighting.clue = label("damaged-heap");
            sighting.activity = (Label){""};
        }
    } else if (outcome->has_code && sighting.is_finding) {
        sighting.signal_or_code = label("%d", outcome->code);
        sighting.is_in_build = build && build->reply.code != CL_SUCCESS;
        sighting.clue = clue_in(sighting.is_in_build ? build->reply.log : attempt->output);
    }
    return sighting;
}

bool write_trees(Tester *tester, Tree *const *trees, size_t count, Case about, const char *path)
{
    char *complaint = write_file_of_trees(trees, count, about, path);
    bool is_written = !complaint;
    if (complaint)
        tester->trouble = label("%s", complaint);
    free(complaint);
    return is_written;
}

void keep_unconfirmed(Tester *tester, Tree *const *trees, size_t count)
{
    tester->unconfirmed++;
    char *folder = format("%s/unconfirmed", tester->bench->settings->results_folder);
    json_t *names = list_folder(folder);
    char *source = print_tree(trees[0], "");
    char *path = format("%s/%s-%.8s.cl", folder, tester->bench->target->device.id,
                        digest_label(source, strlen(source)).text);
    Case about = {.story = "It failed in a hunt, and not again by itself."};
    if (json_array_size(names) < MOST_UNCONFIRMED_FILES)
        write_trees(tester, trees, count, about, path);
    json_decref(names);
    free(path);
    free(source);
    free(folder);
}

bool may_try_on(const Tester *tester)
{
    return !*tester->trouble.text && may_attempt_again(tester->bench);
}

static void make_attempt(Tester *tester, Manner manner)
{
    Bench *bench = tester->bench;
    if (manner == TRY_APART || bench->history.count >= PROGRAMS_PER_WORKER)
        retire_worker(bench);
    free_attempt(&tester->attempt);
    Request request = {.working_folder = tester->scratch_folder,
                       .is_probe = true,
                       .is_a_search = manner != TRY_ALL};
    tester->attempt = attempt_case(bench, &tester->listing, request);
    const Outcome *worst = worst_outcome(&tester->attempt, bench->target->device.version);
    bool cannot_host = worst->symptom == SYMPTOM_UNFIT && !tester->attempt.part_count;
    if (worst->is_setup_problem || worst->symptom == SYMPTOM_OWN_MISTAKE || cannot_host)
        tester->trouble = label("%s", worst->message);
    tester->is_unfit = cannot_host;
    if (!tester->attempt.earlier_cases && worst->symptom != SYMPTOM_SILENCE)
        tester->first_seconds = (double)tester->attempt.milliseconds / 1000;
}

/* A program that crashes the compiler while both its halves build is still worth keeping. */
static void try_halves(Tester *tester, Tree *const *trees, size_t count, Sighting *sightings)
{
    Sighting whole = sighting_of(tester, &tester->attempt, &tester->attempt.body);
    uint64_t unconfirmed = tester->unconfirmed;
    try_kernels(tester, trees, count / 2, TRY_ALL, sightings);
    try_kernels(tester, trees + count / 2, count - count / 2, TRY_ALL, sightings + count / 2);
    bool is_explained = tester->unconfirmed > unconfirmed || !may_try_on(tester);
    for (size_t i = 0; i < count; i++)
        is_explained |= sightings[i].is_finding;
    if (whole.is_finding && whole.symptom != SYMPTOM_SILENCE && !is_explained)
        keep_unconfirmed(tester, trees, count);
}

void try_kernels(Tester *tester, Tree *const *trees, size_t count, Manner manner,
                 Sighting *sightings)
{
    memset(sightings, 0, count * sizeof *sightings);
    if (!count || !may_try_on(tester) ||
        !write_trees(tester, trees, count, (Case){0}, tester->listing.file))
        return;
    tester->tried = trees;
    tester->tried_count = count;
    make_attempt(tester, manner);
    if (*tester->trouble.text)
        return;
    const Attempt *attempt = &tester->attempt;
    size_t reached = MIN_OF(attempt->part_count, count);
    for (size_t i = 0; i < reached; i++)
        sightings[i] = sighting_of(tester, attempt, &attempt->parts[i].outcome);
    if (!reached && count == 1)
        sightings[0] = sighting_of(tester, attempt, &attempt->body);
    else if (manner == TRY_ALL && reached)
        try_kernels(tester, trees + reached, count - reached, manner, sightings + reached);
    else if (manner == TRY_ALL)
        try_halves(tester, trees, count, sightings);
}
