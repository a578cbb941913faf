/* A clGet*Info function's names as rows of data: the form of the answer, and what it may be.
 *
 *     static const QueryRow device_rows[] = {
 *         {NAMED(CL_DEVICE_NAME), SOME_TEXT},
 *         {NAMED(CL_DEVICE_MAX_SAMPLERS), ONE_UINT, .least = {{16, 8}}, .given =
 * device_has_images}, {NAMED(CL_DEVICE_PARENT_DEVICE), ONE_HANDLE, 120, .check = answers_null},
 *     };
 *     static const Case cases[] = {
 *         QUERY_CASE(clGetDeviceInfo, device_rows, about_the_device, NOTHING_LEFT_OUT),
 *     };
 *
 * The subject makes an object and returns any valid query of it, so it serves the function's table
 * of errors too. Each row has a part for the form of the answer, and another for its value if the
 * row says anything of that. */
#pragma once

#include "harness/answers.h"
#include "harness/errors.h"

typedef enum {
    ONE_BOOL, /* which must be CL_TRUE or CL_FALSE */
    ONE_UINT,
    ONE_ULONG,
    ONE_SIZE,
    ONE_HANDLE,
    TWO_UINTS,
    THREE_SIZES,
    SOME_TEXT,
    SOME_BYTES,
    SOME_ULONGS,
    SOME_SIZES,    /* or handles, or intptr_t */
    SOME_NAMES,    /* cl_name_version */
    SOME_POINTERS, /* that the caller gives, to memory that the driver fills */
} AnswerForm;

typedef struct {
    uint64_t full, embedded; /* by profile */
    unsigned since;
} Minimum;

typedef struct {
    Answer answer;
    Number value;   /* the answer's first */
    Object *object; /* NULL for the platform and the device */
} Asked;

typedef struct {
    Query query;
    AnswerForm form;
    unsigned since;

    Minimum least[2]; /* the later version last */
    /* An optional feature. The minimum holds only with it, and from 3.0 on the answer is 0 without.
     */
    Number (*given)(Test *t);
    /* For what a row cannot say. */
    void (*check)(Test *t, Asked asked);
    /* In place of the table's subject, where the name needs another kind of object. */
    Call (*subject)(Test *t);
} QueryRow;

void run_query_table(Test *t, const Table *table);

/* clang-format off */
#define QUERY_CASE(function, query_rows, subject, left_out) \
    {"info/" #function, \
     .asks = "Does " #function " answer each name with the right size and an allowed value?", \
     .story = "Programs and bindings size their buffers by these answers, and choose their paths " \
              "by them.", \
     .source = "The specification's table of queries", .rule = RULE_QY_FORM, \
     .table = &(const Table){#function, OF_QUERIES, run_query_table, &(const ErrorSubject){subject}, \
                             query_rows, COUNT_OF(query_rows), sizeof(QueryRow), left_out}}

/* For a table of errors. The last puts a name in place of the valid call's own. */
#define ANY_QUERY_ROWS(name_of_another_function) \
    {"The name is unknown", {STRING("query", "no name"), NUMBER("query_value", 0x7654321)}, \
     {CL_INVALID_VALUE}}, \
    {"The name is 0", {STRING("query", "no name"), NUMBER("query_value", 0)}, {CL_INVALID_VALUE}}, \
    {"The name is another function's", \
     {STRING("query", #name_of_another_function), NUMBER("query_value", name_of_another_function)}, \
     {CL_INVALID_VALUE}}, \
    {"The name is unknown, and only the size is asked for", \
     {STRING("query", "no name"), NUMBER("query_value", 0x7654321), NONE("room"), \
      NUMBER("room_bytes", 0)}, {CL_INVALID_VALUE}}, \
    {"The buffer is too short", {NUMBER("room_bytes", 1)}, {CL_INVALID_VALUE}}, \
    {"There is a buffer, and its size is 0", {NUMBER("room_bytes", 0)}, {CL_INVALID_VALUE}}
#define ASKING(query) STRING("query", #query), NUMBER("query_value", query)
/* clang-format on */

/* Checks that many tables need. */

void answers_null(Test *t, Asked asked);
void answers_zero(Test *t, Asked asked);
void answers_one(Test *t, Asked asked);
void answers_nothing(Test *t, Asked asked);
void answers_the_context(Test *t, Asked asked);
void answers_the_device(Test *t, Asked asked);
void names_a_profile(Test *t, Asked asked);
/* A note at most. */
void counts_a_reference(Test *t, Asked asked);
