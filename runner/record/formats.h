/* The format of results and journals, and the migration from older ones. A migration only adds
 * fields: what an old run decided stands. See docs/formats.md. */
#pragma once

#include <jansson.h>

enum { RESULTS_FORMAT = 2 };

/* Ends the program where `header`, the top of a file, is of no format that we read. */
void refuse_unknown_format(const json_t *header, const char *path);
/* Adds the tables that let a report show a result without knowing OpenCL or the judge. */
void add_vocabulary(json_t *header);

/* These change nothing that is up to date. A resumed journal may hold results of two formats. */
void upgrade_header(json_t *header);
void upgrade_result(json_t *result, const json_t *header);
/* A whole results.json. */
void upgrade_results(json_t *results);
