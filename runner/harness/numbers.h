/* Numbers that are worked out from the driver's answers, and the facts that a part rests on.
 * A reproducer works each out again, so that it stays true on another driver. */
#pragma once

#include "harness/test.h"

/* `operator` is one of C's: + - * / % & | << >> == != < <= > >= && ||. All numbers are unsigned and
 * 64 bits wide, a truth is 1 or 0, and a division by zero gives 0. */
Number combined(Test *t, Number left, const char *operator, Number right);
Number with_operand(Test *t, Number left, const char *operator, uint64_t right);
/* The same number, as a message is to call it. */
PRINTF_LIKE(2) Number called(Number number, const char *what, ...);
#define named_constant(name) constant(name, #name)

/* A handle or a pointer. It varies from run to run, so check only how it compares. */
Number address_of(const Object *object);
/* Whether element `index` of an answer of TYPE_SIZE is that handle, which may be NULL. */
Number answer_is(Test *t, Answer answer, size_t index, const Object *object);

/* Of an answer of TYPE_CHAR. A word ends at a space or a semicolon. */
Number text_length(Answer answer);
Number text_is(Answer answer, const char *text);
Number text_contains(Answer answer, const char *text);
Number text_has_word(Answer answer, const char *word);

#define device_number(t, query, type) answer_value(ask(t, NULL, query, #query, type, 1), 0)

/* Fails where the truth is 0. */
void expect_that(Test *t, Number truth);
/* Skips where the truth is 0, and so does the reproducer. One that comes before a case's first part
 * holds for all of them. */
PRINTF_LIKE(3) void require_that(Test *t, Number truth, const char *reason, ...);
void require_version(Test *t, unsigned version);
void require_extension(Test *t, const char *name);
void require_images(Test *t);
/* Skips unless the device has OpenCL C 2.0, or 3.0 with the feature ("__opencl_c_pipes"), which may
 * be NULL. Returns the -cl-std option to build with. */
const char *require_feature(Test *t, const char *feature);
bool has_feature(Test *t, const char *feature);
