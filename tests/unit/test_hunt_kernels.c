/* The generator, the reducer and the patterns, without a driver. */
#include "unit.h"

#include <string.h>

#include "base/digest.h"
#include "hunt/as_file.h"
#include "hunt/generator.h"
#include "hunt/interpreter.h"
#include "hunt/pattern.h"
#include "hunt/printer.h"
#include "hunt/reducer.h"
#include "kernel_file/writer.h"

enum { SEED = 1, SAMPLE = 150 };

static char *text_of_file(Tree *tree)
{
    KernelFile *file = file_of_trees(&tree, 1);
    assert_null(file->problem);
    char *problem, *text = kernel_file_text(file, &problem);
    assert_null(problem);
    free_kernel_file(file);
    return text;
}

static Text sample_text(void)
{
    Text all = {0};
    for (uint64_t number = 0; number < SAMPLE; number++) {
        Tree *tree = generate_kernel(SEED, number);
        char *text = text_of_file(tree);
        text_add(&all, "%s", text);
        free(text);
        free_tree(tree);
    }
    return all;
}

/* The digest changes with the generator. Where it differs between two compilers or systems, one
 * expression draws two random numbers, in an order that C leaves open. */
TEST(a_seed_gives_the_same_kernels_and_the_whole_language)
{
    static const char *const pieces[] = {
        "char ",    "ushort", "ulong",          "float",         "int3",    "16 ",   "struct {",
        "union {",  "local ", "constant ",      "volatile ",     "switch",  "while", "do {",
        "return;",  "break;", "continue;",      "barrier(",      "atomic_", "vload", "vstore",
        "convert_", "as_",    "global_offset:", "dimensions: 3", "->",      " f(",   ".s",
    };
    Text all = sample_text();
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        if (!strstr(all.data, pieces[i]))
            fail_msg("no kernel has '%s'", pieces[i]);
    assert_string_equal(digest_label(all.data, strlen(all.data)).text, "4bc55a8508bbc966");
    free(all.data);
}

static bool has_words(const Tree *tree, const char *const *words)
{
    char *source = print_tree(tree, "");
    while (*words && strstr(source, *words))
        words++;
    free(source);
    return !*words;
}

/* A compiler that fails on whatever has all of some words. */
static size_t first_with_words(void *words, Tree *const *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(text_of_file(candidates[i])); /* which insists that it is valid */
        if (has_words(candidates[i], words))
            return i;
    }
    return count;
}

static bool always(void *context)
{
    return context != NULL;
}

static bool never(void *context)
{
    return context == NULL;
}

static Tree *kernel_with(const char *const *words, uint64_t *number)
{
    for (;;) {
        Tree *tree = generate_kernel(SEED, (*number)++);
        if (has_words(tree, words))
            return tree;
        free_tree(tree);
    }
}

static size_t lines_of(const Tree *tree)
{
    char *source = print_tree(tree, "");
    size_t lines = 0;
    for (const char *at = source; *at; at++)
        lines += *at == '\n';
    free(source);
    return lines;
}

TEST(the_reducer_keeps_the_fault_and_little_else)
{
    const char *faults[][3] = {{"barrier(", "for ("}, {"atomic_"}, {"union", "switch"}, {"vload"}};
    uint64_t number = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(faults); i++) {
        const char **words = faults[i / 2];
        Tree *tree = kernel_with(words, &number);
        bool is_finished;
        Tree *reduced = reduce_tree(tree, &(Oracle){first_with_words, always, words}, &is_finished);
        assert_true(is_finished && has_words(reduced, words));
        assert_in_range(lines_of(reduced), 3, 15);
        free_tree(reduced);
        free_tree(tree);
    }
}

TEST(a_reduction_that_is_stopped_says_so)
{
    const char *words[] = {"barrier(", NULL};
    Tree *tree = kernel_with(words, &(uint64_t){0});
    bool is_finished;
    Tree *reduced = reduce_tree(tree, &(Oracle){first_with_words, never, words}, &is_finished);
    assert_false(is_finished);
    assert_int_equal(lines_of(reduced), lines_of(tree));
    free_tree(reduced);
    free_tree(tree);
}

static Pattern pattern_with(Symptom symptom, const char *first, const char *second)
{
    const char *words[] = {first, second, NULL};
    Tree *tree = kernel_with(words, &(uint64_t){0});
    bool is_finished;
    Tree *reduced = reduce_tree(tree, &(Oracle){first_with_words, always, words}, &is_finished);
    Pattern pattern = {{symptom}, traits_of(reduced)};
    free_tree(reduced);
    free_tree(tree);
    return pattern;
}

TEST(patterns_tell_faults_apart)
{
    Pattern barrier = pattern_with(SYMPTOM_WRONG_DATA, "barrier(", NULL);
    Pattern with_atomic = pattern_with(SYMPTOM_WRONG_DATA, "barrier(", "atomic_");
    Pattern with_return = pattern_with(SYMPTOM_WRONG_DATA, "barrier(", "return;");
    Pattern crash = {{SYMPTOM_DEATH}, barrier.traits};
    assert_string_equal(pattern_name(&with_atomic).text, "wrong-data-barrier-atomic");
    assert_true(pattern_covers(&barrier, &with_atomic));
    assert_false(pattern_covers(&with_atomic, &barrier));
    assert_false(pattern_covers(&barrier, &crash));
    assert_false(pattern_covers(&barrier, &with_return));
    assert_true(pattern_covers(
        &with_atomic, &(Pattern){barrier.sighting, with_atomic.traits | with_return.traits}));
    with_return.is_rough = true;
    assert_true(pattern_covers(&barrier, &with_return));
    barrier.is_rough = true;
    assert_false(pattern_covers(&barrier, &with_atomic));
}

TEST(a_trait_can_mostly_be_taken_out)
{
    size_t tried = 0, taken = 0;
    for (uint64_t number = 0; number < 20; number++) {
        Tree *tree = generate_kernel(SEED, number);
        for (Traits left = telling_traits(traits_of(tree)); left; left &= left - 1, tried++) {
            Tree *smaller = without_trait(tree, leading_trait(left));
            taken += smaller != NULL;
            free_tree(smaller);
        }
        free_tree(tree);
    }
    assert_in_range(taken, tried * 3 / 4, tried);
}

TEST(a_plea_for_a_bug_report_is_no_clue_to_a_crash)
{
    const Bench bench = {&(Target){.device = {.version = 120}}};
    Outcome death = {SYMPTOM_DEATH, .signal = "SIGBUS"};
    Attempt attempt = {.output = "PLEASE submit a bug report to the makers\n"};
    assert_string_equal(sighting_of(&bench, &attempt, &death).clue.text, "");
    attempt.output = "Cannot select this\nPLEASE submit a bug report to the makers\n";
    assert_string_equal(sighting_of(&bench, &attempt, &death).clue.text, "cannot-select-this");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_kernels_and_the_whole_language),
        cmocka_unit_test(the_reducer_keeps_the_fault_and_little_else),
        cmocka_unit_test(a_reduction_that_is_stopped_says_so),
        cmocka_unit_test(patterns_tell_faults_apart),
        cmocka_unit_test(a_trait_can_mostly_be_taken_out),
        cmocka_unit_test(a_plea_for_a_bug_report_is_no_clue_to_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
