#include "supervisor/sighting.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS_OF_A_CLUE = 6 };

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

/* A driver that gives up says why just before. LLVM's plea for a report follows any crash. */
static Label last_words(const char *output)
{
    Label words = {""};
    char *lines = copy_text(output ? output : ""), *cursor = lines;
    for (const char *line; (line = next_field(&cursor, "\n")) != NULL;)
        if (*plain_words(line).text && !strstr(line, "submit a bug report"))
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

Sighting sighting_of(const Bench *bench, const Attempt *attempt, const Outcome *outcome)
{
    Status status = status_of_outcome(outcome, bench->target->device.version);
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
