/* Runs generated kernels on a device, several to a program, and tells what became of each. */
#pragma once

#include "hunt/tree.h"
#include "supervisor/sighting.h"

typedef struct {
    Bench *bench;
    Listing listing; /* of the file that it writes anew for each try */
    const char *scratch_folder;
    Attempt attempt;    /* the last one */
    Tree *const *tried; /* in that attempt */
    size_t tried_count;
    Label trouble; /* why nothing more can be learnt on this device, or "" */
    bool is_unfit; /* and that is the device's right */
    uint64_t unconfirmed;
    double first_seconds; /* that the last new process took for its first program, unless it hung */
} Tester;

typedef enum {
    TRY_ALL,         /* splits a program that does not build, and goes on behind a crash */
    TRY_UNTIL_WRONG, /* one program, and no kernel behind the first that fails */
    TRY_APART,       /* the same in a new process */
} Manner;

void try_kernels(Tester *tester, Tree *const *trees, size_t count, Manner manner,
                 Sighting *sightings);
/* Counts kernels that failed once and not again, and keeps the first few in unconfirmed/. */
void keep_unconfirmed(Tester *tester, Tree *const *trees, size_t count);
/* Writes the trees as a kernel file. `about` gives its question and its story. */
bool write_trees(Tester *tester, Tree *const *trees, size_t count, Case about, const char *path);
bool may_try_on(const Tester *tester);
