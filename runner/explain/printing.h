/* The answers of `explain` in words. */
#pragma once

#include <jansson.h>

void print_causes(const json_t *answer);
/* Of a case or a rule. */
void print_topic(const json_t *answer);
void print_diagnoses(const json_t *answer);
