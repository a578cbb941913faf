/* Queries of any object, and what their answers are compared with. The query's number decides which
 * function is called, and `object` is NULL for the platform and the device. */
#pragma once

#include "harness/calls.h"

enum { LONGEST_ANSWER = 32768 };

typedef struct {
    const char *name;
    cl_uint value;
} Query;

/* clang-format off */
#define NAMED(query) {#query, query}
/* clang-format on */

/* A kept call, to which clGetKernelArgInfo's caller may add an index other than 0. */
Call question(Test *t, const Object *object, Query query, Type type, size_t count);
#define QUESTION(t, object, query, type, count) \
    question(t, object, (Query){#query, query}, type, count)
#define answer_of(t, object, query, type, count) \
    answer_to(t, question(t, object, (Query){#query, query}, type, count))
#define text_of(t, object, query) \
    answer_to(t, question(t, object, (Query){#query, query}, TYPE_CHAR, LONGEST_ANSWER))
#define number_of(t, object, query, type) \
    answer_value(answer_to(t, question(t, object, (Query){#query, query}, type, 1)), 0)

#define expect_answer(t, object, query, type, expected) \
    expect_number( \
        t, answer_value(answer_to(t, question(t, object, (Query){#query, query}, type, 1)), 0), \
        IS_EQUAL_TO, expected)
/* `handle` may be NULL. */
#define expect_handle(t, object, query, handle) \
    expect_first_handle( \
        t, answer_to(t, question(t, object, (Query){#query, query}, TYPE_SIZE, 1)), handle)
void expect_first_handle(Test *t, Answer answer, const Object *handle);
/* `what` stands for the text in a message. */
void expect_text(Test *t, Answer answer, const char *text, const char *what);
/* The answer is that list and no more. */
void expect_list(Test *t, Answer answer, const Number *list, size_t count);
void expect_properties(Test *t, Answer answer, const uint64_t *list, size_t count);
#define expect_bits(t, actual, bits) expect_all_of(t, actual, constant(bits, #bits))
void expect_all_of(Test *t, Number actual, Number bits);
/* Whether any of the bits is set. */
Number has_bit(Test *t, Number value, Number bits);
/* Where the first truth holds, so does the second. */
void expect_implied(Test *t, Number premise, Number conclusion);

/* A list of cl_name_version as one text: "SPIR-V SPIR-V ", or "SPIR-V_1.0 SPIR-V_1.1 ". */
Answer names_in(Test *t, Answer list, bool with_versions);
void expect_same_words(Test *t, Answer some, Answer others);
void expect_no_word_twice(Test *t, Answer words);

/* Judges a call that is to be refused with `code`. The part goes on even if it succeeds, so that it
 * can still end a user event. */
void expect_refusal_and_go_on(Test *t, Call request, cl_int code);
/* What follows is judged strictly from that version on, and is a note before it. */
void judge_strictly_since(Test *t, unsigned version);

/* Truths about the device, for any version. */

Number device_has_images(Test *t);
Number device_has_doubles(Test *t);
Number device_has_pipes(Test *t);
Number device_has_own_queues(Test *t);
Number device_has_svm(Test *t);
Number device_lists(Test *t, const char *extension);
