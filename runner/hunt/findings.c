#include "hunt/findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "hunt/printer.h"
#include "supervisor/examination.h"

static const char area[] = "hunt/";

void open_findings(Findings *findings)
{
    uv_mutex_init(&findings->lock);
}

void close_findings(Findings *findings)
{
    uv_mutex_destroy(&findings->lock);
    free(findings->items);
}

static char *path_of(const Findings *findings, const Finding *finding)
{
    return format("%s/findings/%s.cl", findings->folder, finding->id.text + strlen(area));
}

/* The digits keep apart two kernels of one pattern. */
static void name_finding(Finding *finding, const Tree *tree, const char *name)
{
    char *source = print_tree(tree, "");
    char *whole = format("%s %" PRIu64 " %s", finding->device_id, finding->kernel, source);
    finding->id = label("%s%s-%.6s", area, name, digest_label(whole, strlen(whole)).text);
    finding->name = label("%s", name);
    finding->lines = 0;
    for (const char *at = source; *at; at++)
        finding->lines += *at == '\n';
    free(whole);
    free(source);
}

/* A known issue names both a case of the catalogue and the patterns under which a hunt meets it. */
static const char *similar_case(const Findings *findings, const Finding *finding)
{
    for (size_t i = 0; i < findings->known_issues->count; i++) {
        const KnownIssue *issue = &findings->known_issues->items[i];
        if (issue->cases.count && issue_lists_case(issue, finding->id.text))
            return issue->cases.items[0];
    }
    return NULL;
}

static Case describe(const Findings *findings, const Finding *finding, Arena *arena)
{
    const char *similar = similar_case(findings, finding);
    Text story = {0};
    text_add(&story,
             "Found by clcanary hunt, as kernel %" PRIu64 " of seed %" PRIu64 ", and %s. The "
             "expected values are those of clcanary's interpreter, which finds the kernel valid.",
             finding->kernel, findings->seed,
             !finding->pattern.is_rough ? "reduced"
             : finding->is_settled      ? "not fully reduced"
                                        : "not reduced");
    if (similar)
        text_add(&story, " The catalogue's case %s has the same pattern.", similar);
    char *asks = finding->is_settled ? format("Is a kernel with %s compiled right?",
                                              list_traits(finding->pattern.traits, true).text)
                                     : copy_text("Is this random kernel compiled right?");
    return (Case){.asks = arena_keep(arena, asks), .story = arena_keep(arena, text_finish(&story))};
}

/* Writes the file and enters the case. The selection is empty where that failed. */
static Selection enter(Findings *findings, Tester *tester, Tree *const *trees, size_t count,
                       const Finding *finding)
{
    Arena arena = {0};
    char *path = arena_keep(&arena, path_of(findings, finding));
    Selection selection = {0};
    if (write_trees(tester, trees, count, describe(findings, finding, &arena), path)) {
        selection = select_generated_file(finding->id.text, path);
        if (!journal_case(findings->journal, selection.listings))
            request_stop();
    }
    arena_free(&arena);
    return selection;
}

static void add_finding(Findings *findings, Finding finding)
{
    findings->items = grow(findings->items, findings->count, sizeof finding);
    findings->items[findings->count++] = finding;
}

Finding keep_unreduced(Findings *findings, Tester *tester, uint64_t number, Sighting sighting,
                       uint64_t start)
{
    Finding finding = {.device_id = tester->bench->target->device.id,
                       .pattern = {sighting, traits_of(tester->tried[0]), .is_rough = true},
                       .kernel = number,
                       .seen = 1,
                       .seconds = (double)(uv_hrtime() - start) / 1e9};
    name_finding(&finding, tester->tried[0], "unreduced");
    Selection selection = enter(findings, tester, tester->tried, tester->tried_count, &finding);
    if (selection.count) {
        Examination examination = {&selection, findings->journal};
        publish_attempt(&examination, tester->bench, selection.listings, tester->attempt);
        tester->attempt = (Attempt){0};
        free_examination(&examination);
        uv_mutex_lock(&findings->lock);
        add_finding(findings, finding);
        uv_mutex_unlock(&findings->lock);
    }
    free_selection(&selection);
    return finding;
}

static Finding *find_finding(Findings *findings, const char *id)
{
    for (size_t i = 0; i < findings->count; i++)
        if (equal(findings->items[i].id.text, id))
            return &findings->items[i];
    return NULL;
}

static bool covers(const Finding *known, const Finding *other)
{
    return equal(known->device_id, other->device_id) && !equal(known->id.text, other->id.text) &&
           pattern_covers(&known->pattern, &other->pattern);
}

/* One that is still being reduced only takes in kernels that have no file yet. */
static Finding *find_cover(Findings *findings, const Finding *other)
{
    for (Finding *each = findings->items; each < findings->items + findings->count; each++)
        if ((each->is_settled || !*other->id.text) && covers(each, other))
            return each;
    return NULL;
}

uint64_t times_seen(Findings *findings, const char *device_id, const Pattern *pattern, bool counts)
{
    uv_mutex_lock(&findings->lock);
    Finding *cover = find_cover(findings, &(Finding){.device_id = device_id, *pattern});
    uint64_t seen = cover ? cover->seen += counts : 0;
    uv_mutex_unlock(&findings->lock);
    return seen;
}

bool has_seen_the_like(Findings *findings, const char *device_id, const Sighting *sighting)
{
    bool has = false;
    uv_mutex_lock(&findings->lock);
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++)
        has |= !each->pattern.is_rough && equal(each->device_id, device_id) &&
               are_alike(&each->pattern.sighting, sighting);
    uv_mutex_unlock(&findings->lock);
    return has;
}

/* With the lock held. The journal goes first, so that no result is ever without its file. */
static void remove_finding(Findings *findings, Finding finding)
{
    if (!journal_withdraw(findings->journal, finding.id.text)) {
        request_stop();
        return;
    }
    char *path = path_of(findings, &finding);
    remove_tree(path);
    free(path);
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (!equal(findings->items[i].id.text, finding.id.text))
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
}

/* With the lock held. `heir` has then been seen as often and as early as the other was. */
static void hand_over(Findings *findings, const char *id, Finding *heir)
{
    const Finding *other = find_finding(findings, id);
    if (!other)
        return;
    heir->seen += other->seen;
    heir->seconds = MIN_OF(heir->seconds, other->seconds);
    remove_finding(findings, *other);
}

bool merge_finding(Findings *findings, const Finding *finding)
{
    uv_mutex_lock(&findings->lock);
    Finding *cover = find_cover(findings, finding);
    if (cover)
        hand_over(findings, finding->id.text, cover);
    uv_mutex_unlock(&findings->lock);
    return cover != NULL;
}

/* Another thread may have settled the same fault meanwhile. And a kernel that needs less than an
 * earlier finding takes that one's place. */
static void settle(Findings *findings, Finding finding, const Finding *unreduced)
{
    Finding *cover = find_cover(findings, &finding);
    finding.seen = 0;
    hand_over(findings, unreduced->id.text, cover ? cover : &finding);
    if (cover) {
        remove_finding(findings, finding);
        return;
    }
    for (size_t i = findings->count; i-- > 0;) {
        Finding other = findings->items[i];
        if (other.is_settled && covers(&finding, &other))
            hand_over(findings, other.id.text, &finding);
    }
    add_finding(findings, finding);
}

bool keep_reduced(Findings *findings, Tester *tester, Tree *tree, Finding finding,
                  const Finding *unreduced)
{
    finding.is_settled = true;
    name_finding(&finding, tree, pattern_name(&finding.pattern).text);
    Selection selection = enter(findings, tester, &tree, 1, &finding);
    Examination examination = {&selection, findings->journal};
    if (selection.count) {
        retire_worker(tester->bench);
        examine(&examination, tester->bench, selection.listings);
    }
    bool does_fail = is_finding(examination.result.verdict.status);
    uv_mutex_lock(&findings->lock);
    if (does_fail)
        settle(findings, finding, unreduced);
    else
        remove_finding(findings, finding);
    uv_mutex_unlock(&findings->lock);
    retire_worker(tester->bench);
    free_examination(&examination);
    free_selection(&selection);
    return does_fail;
}

size_t count_findings(Findings *findings, const char *device_id, bool only_settled)
{
    size_t count = 0;
    uv_mutex_lock(&findings->lock);
    for (size_t i = 0; i < findings->count; i++)
        count += (findings->items[i].is_settled || !only_settled) &&
                 equal(findings->items[i].device_id, device_id);
    uv_mutex_unlock(&findings->lock);
    return count;
}

json_t *findings_json(Findings *findings)
{
    json_t *list = json_array();
    uv_mutex_lock(&findings->lock);
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++)
        json_array_append_new(list, json_pack("{ss ss ss so so sf so sb}", "case", each->id.text,
                                              "pattern", each->name.text, "device", each->device_id,
                                              "kernel", json_count(each->kernel), "seen",
                                              json_count(each->seen), "seconds", each->seconds,
                                              "lines", json_count(each->lines), "reduced",
                                              !each->pattern.is_rough));
    uv_mutex_unlock(&findings->lock);
    return list;
}
