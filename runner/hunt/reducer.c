#include "hunt/reducer.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "hunt/checker.h"
#include "hunt/edits.h"
#include "hunt/printer.h"
#include "hunt/repair.h"
#include "hunt/weight.h"

/* What removes most for one try comes first. */
static Edit *const passes[] = {
    keep_one_output, remove_statement,  shrink_launch,     unwrap_statement,
    inline_function, simplify_types,    replace_by_value,  remove_statement,
    remove_the_rest, simplify_variable, replace_by_part,   merge_into_declaration,
    inline_variable, remove_parameter,  simplify_operator, simplify_literal,
};

/* Of edits in a row that are tried as one. */
enum { FIRST_STRIDE = 16, LONGEST_STRIDE = 32 };

/* Where none of so many first candidates fails, the fault comes and goes, or needs all there is. */
enum { MOST_FIRST_MISSES = 24 };

typedef struct {
    const Oracle *oracle;
    Tree *best;
    bool keeps_the_unused; /* no edit works without it, so the fault needs what nothing reads */
    bool has_shrunk;
    size_t misses;
    uint64_t *tried; /* digests */
    size_t tried_count;
} Reducer;

typedef struct {
    size_t site;
    unsigned variant;
} Cursor;

typedef struct {
    Tree *tree;
    size_t edits;
    size_t site; /* in it, where the next edit is to be looked for */
} Candidate;

static uint64_t digest_of_tree(const Tree *tree)
{
    uint64_t digest = EMPTY_DIGEST;
    char *source = print_tree(tree, "");
    Label launch = label("%s %zu", geometry_label(tree->geometry).text, weight_of(tree));
    digest_add(&digest, source, strlen(source));
    digest_add(&digest, launch.text, strlen(launch.text));
    free(source);
    return digest;
}

static bool was_tried(const Reducer *reducer, const Tree *tree)
{
    uint64_t digest = digest_of_tree(tree);
    for (size_t i = 0; i < reducer->tried_count; i++)
        if (reducer->tried[i] == digest)
            return true;
    return false;
}

static bool is_worth_a_try(const Reducer *reducer, Tree *tree, const Tree *before)
{
    if (!reducer->keeps_the_unused)
        drop_the_unused(tree);
    return repair_tree(tree) && weight_of(tree) < weight_of(before) && !was_tried(reducer, tree);
}

/* An edit takes unused declarations with it, so the sites before it may have become fewer. */
static size_t site_after_edit(Tree *tree, Sites before, size_t site)
{
    Sites after = sites_below(tree, tree->program);
    size_t kept = 0;
    for (size_t i = 0; i < site && kept < after.count; i++)
        kept += after.items[kept].node == before.items[i].node;
    return kept;
}

/* Makes the first edit from the cursor on that leaves a valid and simpler kernel, and leaves the
 * cursor behind it. Without a tree where there is none. */
static Candidate next_edit(const Reducer *reducer, const Tree *base, Edit *edit, Cursor *cursor)
{
    Tree *tree = checked_copy(base);
    Sites sites = sites_below(tree, tree->program);
    for (; cursor->site < sites.count; *cursor = (Cursor){cursor->site + 1})
        while (cursor->variant < MOST_VARIANTS) {
            if (!edit(tree, sites.items[cursor->site], cursor->variant++))
                continue;
            if (is_worth_a_try(reducer, tree, base))
                return (Candidate){tree, 1, site_after_edit(tree, sites, cursor->site)};
            free_tree(tree);
            tree = checked_copy(base);
            sites = sites_below(tree, tree->program);
        }
    free_tree(tree);
    return (Candidate){0};
}

/* Goes on from one edit to `stride` in a row, and keeps those of 1, 2, 4 and so on. The longest
 * comes first. Returns their number. */
static size_t climb(const Reducer *reducer, Edit *edit, Candidate *ladder, size_t stride)
{
    size_t count = 1;
    for (Candidate top = ladder[0]; top.edits < stride;) {
        Candidate next = next_edit(reducer, top.tree, edit, &(Cursor){top.site});
        if (!next.tree)
            break;
        next.edits = top.edits + 1;
        bool is_top_kept = (top.edits & (top.edits - 1)) == 0;
        if (is_top_kept)
            memmove(ladder + 1, ladder, count++ * sizeof *ladder);
        else
            free_tree(top.tree);
        top = ladder[0] = next;
    }
    return count;
}

/* Takes over the candidates. Returns the index of the one that is now the best, or `count`. */
static size_t try_candidates(Reducer *reducer, const Candidate *candidates, size_t count)
{
    Tree *trees[MOST_CANDIDATES];
    for (size_t i = 0; i < count; i++)
        trees[i] = candidates[i].tree;
    size_t chosen = reducer->oracle->first_failing(reducer->oracle->context, trees, count);
    for (size_t i = 0; i < count; i++) {
        if (i < chosen) {
            reducer->tried = grow(reducer->tried, reducer->tried_count, sizeof *reducer->tried);
            reducer->tried[reducer->tried_count++] = digest_of_tree(trees[i]);
        }
        free_tree(i == chosen ? reducer->best : trees[i]);
    }
    reducer->misses += chosen;
    reducer->has_shrunk |= chosen < count;
    if (chosen < count)
        reducer->best = trees[chosen];
    return chosen;
}

static bool should_go_on(const Reducer *reducer)
{
    return (reducer->has_shrunk || reducer->misses < MOST_FIRST_MISSES) &&
           reducer->oracle->should_go_on(reducer->oracle->context);
}

/* A candidate that fails may cost a process or a long wait, and one that passes costs little. So
 * after a success many edits are tried as one, and after a miss each by itself. */
static void run_pass(Reducer *reducer, Edit *edit, size_t stride)
{
    for (Cursor cursor = {0}; should_go_on(reducer);) {
        Candidate candidates[MOST_CANDIDATES] = {next_edit(reducer, reducer->best, edit, &cursor)};
        if (!candidates[0].tree)
            return;
        size_t count = climb(reducer, edit, candidates, stride);
        while (stride == 1 && count < MOST_CANDIDATES &&
               (candidates[count] = next_edit(reducer, reducer->best, edit, &cursor)).tree)
            count++;
        size_t chosen = try_candidates(reducer, candidates, count);
        stride = chosen == count ? 1 : MIN_OF(4 * candidates[chosen].edits, LONGEST_STRIDE);
        if (chosen < count)
            cursor = (Cursor){candidates[chosen].site};
    }
}

static bool has_the_unused(Tree *tree)
{
    Sites sites = sites_below(tree, tree->program);
    for (size_t i = 0; i < sites.count; i++)
        if (is_unused(tree, sites.items[i]))
            return true;
    return false;
}

Tree *reduce_tree(const Tree *tree, const Oracle *oracle, bool *is_finished)
{
    Reducer reducer = {oracle, checked_copy(tree)};
    size_t stride = FIRST_STRIDE;
    for (size_t before = SIZE_MAX; weight_of(reducer.best) < before; stride = 1) {
        before = weight_of(reducer.best);
        for (size_t i = 0; i < COUNT_OF(passes); i++)
            run_pass(&reducer, passes[i], stride);
        if (weight_of(reducer.best) == before && !reducer.keeps_the_unused &&
            has_the_unused(reducer.best)) {
            reducer.keeps_the_unused = true;
            reducer.misses = 0;
            before = SIZE_MAX;
        }
    }
    *is_finished = should_go_on(&reducer);
    free(reducer.tried);
    return reducer.best;
}
