#include "model/attempt.h"

#include <string.h>

#include <stdlib.h>

#include "model/listing.h"

void free_attempt(Attempt *attempt)
{
    free(attempt->parts);
    free(attempt->steps);
    free(attempt->observed.items);
    free(attempt->trials);
    free(attempt->leads);
    free(attempt->accuracies);
    arena_free(&attempt->arena);
    *attempt = (Attempt){0};
}

const CallStep *find_call(const Attempt *attempt, const char *name)
{
    for (size_t i = 0; i < attempt->step_count; i++)
        if (attempt->steps[i].kind == STEP_CALL && equal(attempt->steps[i].call.name, name))
            return &attempt->steps[i].call;
    return NULL;
}

const PartOutcome *find_part(const Attempt *attempt, size_t number)
{
    bool has_run =
        number >= attempt->first_part && number - attempt->first_part < attempt->part_count;
    return has_run ? &attempt->parts[number - attempt->first_part] : NULL;
}

const char *activity_of(const Outcome *outcome)
{
    if (outcome->symptom != SYMPTOM_DEATH && outcome->symptom != SYMPTOM_SILENCE)
        return "";
    return outcome->stance.is_in_launch ? "a launch" : outcome->call ? outcome->call : "";
}

void map_stance(Mapper *mapper, void *value)
{
    static const char *const leniencies[] = {"strictly", "may-be-aborted", "may-be-refused",
                                             "loosely", "over-the-limit"};
    Stance *stance = value;
    map_rule(mapper, "rule", &stance->rule);
    MAP_CHOICE(mapper, "leniency", stance->leniency, leniencies);
    map_flag_if_set(mapper, "is_undefined", &stance->is_undefined);
    map_flag_if_set(mapper, "is_in_launch", &stance->is_in_launch);
}

/* What a worker can tell. Of its own death it says nothing. */
void map_outcome(Mapper *mapper, void *value)
{
    static const char *const symptoms[] = {
        NULL,      "unfit",      "right", "open",  "own-mistake", "wrong-data", "wrong-answer",
        "refusal", "acceptance", "abort", "death", "silence",     "vanished",
    };
    Outcome *outcome = value;
    MAP_CHOICE(mapper, "symptom", outcome->symptom, symptoms);
    map_object(mapper, "stance", map_stance, &outcome->stance);
    map_text(mapper, "message", &outcome->message);
    if (map_presence(mapper, "step", &outcome->has_step))
        map_size(mapper, "step", &outcome->step);
    map_text(mapper, "call", &outcome->call);
    if (map_presence(mapper, "code", &outcome->has_code))
        map_int(mapper, "code", &outcome->code);
    map_flag_if_set(mapper, "is_setup_problem", &outcome->is_setup_problem);
    map_flag_if_set(mapper, "may_be_chance", &outcome->may_be_chance);
    map_flag_if_set(mapper, "is_erratic", &outcome->is_erratic);
}

void map_part_outcome(Mapper *mapper, void *value)
{
    PartOutcome *part = value;
    map_text(mapper, "name", &part->name);
    map_outcome(mapper, &part->outcome);
}

void map_searchable(Mapper *mapper, void *value)
{
    Searchable *searchable = value;
    map_count(mapper, "size", &searchable->size);
    map_text(mapper, "unit", &searchable->unit);
    map_count(mapper, "items_per_unit", &searchable->items_per_unit);
}

void map_trial(Mapper *mapper, void *value)
{
    Trial *trial = value;
    MAP_CHOICE(mapper, "status", trial->status, status_names);
    map_rule(mapper, "rule", &trial->rule);
    map_int(mapper, "code", &trial->code);
}

const char *log_of_refused_build(const Attempt *attempt)
{
    const CallStep *build = find_call(attempt, "clBuildProgram");
    bool is_refused = attempt->body.symptom == SYMPTOM_REFUSAL && !attempt->part_count && build &&
                      build->reply.code != CL_SUCCESS;
    return !is_refused ? NULL : build->reply.log ? build->reply.log : "";
}

/* Compilers write "FILE:12:5: error: ..." or "error: FILE:12:5: ...". */
Label first_error_in(const char *log)
{
    const char *word = strstr(log, "error:") ? strstr(log, "error:") : strstr(log, "rror");
    if (!word)
        return (Label){""};
    const char *start = word, *end = word + strcspn(word, "\n");
    while (start > log && start[-1] != '\n')
        start--;
    for (const char *colon = start; colon < end; colon++) {
        size_t line = strspn(colon + 1, "0123456789");
        if (*colon != ':' || !line || colon[1 + line] != ':')
            continue;
        const char *rest = colon + 1 + line;
        rest += strspn(rest, "0123456789: ");
        return label("line %.*s: %.*s", (int)line, colon + 1, (int)(end - rest), rest);
    }
    return label("%.*s", (int)(end - start), start);
}
