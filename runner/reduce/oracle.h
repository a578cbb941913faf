/* Decides whether a smaller kernel file still shows the finding, and still is a valid one. */
#pragma once

#include "kernel_file/kernel_file.h"
#include "supervisor/sighting.h"

typedef struct {
    Bench bench; /* without a target where there is none */
    Settings settings;
    double patience; /* in seconds, for one attempt */
} Witness;

typedef struct {
    Witness suspect, reference, oclgrind;
    double deadline;  /* as seconds_now() counts */
    bool is_reducing; /* the first look is never cut short */
    bool has_mended;  /* the file's barriers */
    Sighting wanted;
    unsigned first_dangers;   /* the kinds of grave warning that the first file has already */
    bool is_simulated;        /* Oclgrind has run the present file, and found no fault in it */
    bool oclgrind_differs;    /* though it gave other data than the first file expects */
    double simulated_seconds; /* that its latest run took */
} Oracle;

double seconds_now(void);
void set_witness(Witness *witness, const Target *target, double patience);
void close_oracle(Oracle *oracle);
bool has_time(const Oracle *oracle);

typedef enum {
    IT_SHOWS,
    IT_DOES_NOT_SHOW,
    THE_KERNEL_IS_INVALID,
    THE_REFERENCE_FAILS,
    IT_CANNOT_BE_RUN,
} FirstLook;

/* Learns how the file fails. `detail` gets a new text, with the message behind the answer. */
FirstLook take_first_look(Oracle *oracle, const KernelFile *file, char **detail);

/* Many kernels fence local memory alone where the specification wants both kinds. This mends that
 * in the file. True where Oclgrind then finds it clean and it fails as before: the race was not the
 * cause. */
bool shows_with_both_fences(Oracle *oracle, KernelFile *file);

typedef enum {
    KEEPS_MEANING, /* it cannot make a valid kernel invalid, or change an output */
    CHANGES_MEANING,
} Edit;

/* After CHANGES_MEANING it gives the candidate the outputs that are right for it now. */
bool still_shows(Oracle *oracle, KernelFile *candidate, Edit edit);
