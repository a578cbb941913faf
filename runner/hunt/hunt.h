/* Hunts on one device: generates kernels, runs them, and follows up those that fail. */
#pragma once

#include "hunt/findings.h"

/* What a hunt has done on one device. */
typedef struct {
    uint64_t kernels;     /* that were tried */
    uint64_t failures;    /* among those, and are counted under a finding */
    uint64_t unconfirmed; /* that failed, and not again alone in a new process */
    uint64_t left_out;    /* kernels that the device need not run */
    double seconds;
    double following_seconds; /* the share of those that went to kernels that had failed */
    Label trouble;            /* why it ended early, or "" */
    bool has_failed;          /* because of the installation, or of clcanary */
} Progress;

typedef struct {
    const Target *target;
    Settings settings;
    DeviceLimits limits;
    bool is_embedded;
    const char *scratch_folder;
    size_t jobs;
    double seconds; /* or 0, to go by `count` */
    uint64_t count;
    Findings *findings;
    /* Called one at a time. */
    void (*on_progress)(void *listener, const Progress *progress);
    void *listener;
} HuntPlan;

Progress hunt_on_device(const HuntPlan *plan);
