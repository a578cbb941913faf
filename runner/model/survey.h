/* A case that is tagged SURVEYED has too many parts to build a program for each. So it first runs
 * its checks many to a program, and names the suspects. Only then does it make an attempt that is
 * judged, in which each suspect runs alone. */
#pragma once

#include "model/outcome.h"

/* The checks from `first` up to, but not including, `end`. */
typedef struct {
    size_t first, end;
} Span;

/* What went wrong with one check in a shared program. */
typedef struct {
    size_t check;
    Outcome outcome;
    bool has_upset_gpu; /* so it must not run again */
    /* Of wrong data. Only the case knows what these mean. */
    unsigned aspect, lane;
    size_t item, wrong_count;
} Lead;

/* JSON has no infinity. */
#define LARGEST_RECORDED_ERROR 1e30

/* A function's worst error, whether it passes or not. */
typedef struct {
    const char *function;
    double worst_ulps, bound; /* a negative bound is none */
    const char *input;
} Accuracy;

typedef struct {
    Lead *leads;
    size_t lead_count;
    size_t reached; /* the checks before this one were run */
} Survey;

MapFunction map_span, map_lead, map_accuracy, map_survey;
