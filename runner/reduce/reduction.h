/* Shrinks a kernel file that fails. The best one so far is always on disk. */
#pragma once

#include "reduce/oracle.h"

typedef struct Reduction {
    Oracle oracle;
    const char *path;
    KernelFile *best;
    size_t tried, taken;
    void (*on_progress)(const struct Reduction *reduction);
    json_t *refused_sources; /* their digests, since the last change to a test */
    json_t *earlier_files;   /* the digests of all that have been the best */
    json_t *own_data_files;
} Reduction;

/* Writes `file` to the path, as the first best. Ends the program where it cannot. */
void begin_reduction(Reduction *reduction, const KernelFile *file);
/* `cvise` is that program, or NULL. Returns a new text where it failed, or NULL. */
char *reduce(Reduction *reduction, const char *cvise);
void end_reduction(Reduction *reduction);
size_t count_source_lines(const KernelFile *file);

/* For the edits. */

/* Takes over a candidate from borrow_kernel_file(). If it still shows the finding, it becomes the
 * best, and pointers into the former best are void. Returns whether that is progress. */
bool offer(Reduction *reduction, KernelFile *candidate, Edit edit);
/* The same for the best file with another source. One that has grown does not become the best. */
bool offer_source(Reduction *reduction, const char *source, Edit edit);

/* test_edits.c */
void remove_tests_and_outputs(Reduction *reduction);
/* Its launches and their whole-number values, which often count the rounds of a loop. */
void shrink_work(Reduction *reduction);
void shrink_data(Reduction *reduction);
void remove_unused_arguments(Reduction *reduction);
/* source_edits.c */
void remove_unused_functions(Reduction *reduction);
void shorten_tables(Reduction *reduction);
void remove_statements(Reduction *reduction);
/* cvise.c */
char *run_cvise(Reduction *reduction, const char *program);
