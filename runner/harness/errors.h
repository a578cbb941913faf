/* A function's error conditions as rows of data: a valid call, what is spoiled, the codes allowed.
 *
 *     static Call valid_read(Test *t)
 *     {
 *         return kept_call(t, OPENCL("clEnqueueReadBuffer", with_object("object", small_buffer(t)),
 *                                    with_flag("blocking", true), with_room(TYPE_UCHAR, 16)));
 *     }
 *
 *     static const ErrorRow read_rows[] = {
 *         {"The buffer is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT}},
 *         {"The range ends past the buffer", {NUMBER("offset", 56)}, {CL_INVALID_VALUE}},
 *         WAIT_LIST_ROWS,
 *     };
 *     static const LeftOut read_left_out[] = {{"What the text lists", "Why nobody can try it"}};
 *     static const Case cases[] = {
 *         ERROR_CASE(clEnqueueReadBuffer, read_rows, valid_read, LEAVING_OUT(read_left_out)),
 *     };
 *
 * The valid call is the first part, and each row another, with objects of its own. After a crash,
 * and after an invalid call that succeeds, the next row runs in a new process.
 *
 * No row passes NULL for the handle by which a loader finds the driver, usually the first: it would
 * test the loader. Nor a released handle, or one of another type, which is undefined. */
#pragma once

#include "harness/calls.h"

typedef enum {
    SPOIL_NULL,
    SPOIL_NUMBER,
    SPOIL_TEXT,
    SPOIL_SIZES,
    SPOIL_PROPERTIES,
    SPOIL_WIDE_PROPERTIES,
    SPOIL_OBJECT,
    SPOIL_WORKED_OUT,
    SPOIL_SAME_AS,
    SPOIL_LIST_OF_NULL,
} SpoilKind;

/* An argument that takes the place of the valid call's own. */
typedef struct {
    const char *key;
    SpoilKind kind;
    const char *text;
    uint64_t numbers[7];
    Object *(*make)(Test *t);
    Number (*work_out)(Test *t);
} Spoil;

/* clang-format off */
#define NONE(key) {key, SPOIL_NULL}
#define NUMBER(key, number) {key, SPOIL_NUMBER, #number, {(uint64_t)(number)}}
#define STRING(key, text) {key, SPOIL_TEXT, text}
#define SIZES(key, x, y, z) {key, SPOIL_SIZES, NULL, {x, y, z}}
/* Up to three pairs. The zero that ends the list is added. */
#define PROPERTIES(key, ...) {key, SPOIL_PROPERTIES, #__VA_ARGS__, {__VA_ARGS__}}
#define WIDE_PROPERTIES(key, ...) {key, SPOIL_WIDE_PROPERTIES, #__VA_ARGS__, {__VA_ARGS__}}
#define OBJECT(key, function) {key, SPOIL_OBJECT, .make = (function)}
#define WORKED_OUT(key, function) {key, SPOIL_WORKED_OUT, .work_out = (function)}
#define SAME_AS(key, other_key) {key, SPOIL_SAME_AS, other_key}
#define LIST_OF_NULL(key) {key, SPOIL_LIST_OF_NULL}
/* clang-format on */

typedef struct {
    const char *condition; /* the part's name, which known issues go by */
    Spoil spoiled[5];
    /* The code of every condition that the call now meets, as codes have no ranking. */
    int codes[4];
    int tolerated[3];      /* a note: the texts differ, or can be read so */
    unsigned since, until; /* the versions whose text lists the condition; 0 for no bound */
    bool may_succeed;      /* success is a note too, but a crash is still a violation */
    bool is_loose;         /* any outcome is a note, and a crash breaks no rule */
    /* Runs after the spoiling, for what a row cannot say. It may also skip. */
    void (*prepare)(Test *t, Call *request);
    /* Takes the place of the valid call, for a device that lacks the feature and so has none. */
    Call (*instead)(Test *t);
} ErrorRow;

typedef struct {
    /* Makes what the call needs, and returns it as a kept_call(). It skips on an unfit device. */
    Call (*valid)(Test *t);
    /* A file of cases/kernels, built once for all rows: see shared_program(). May be NULL. */
    const char *program;
    /* Where the harness cannot release what the call makes or changes. May be NULL. */
    void (*after_success)(Test *t, const Call *request, Object *made);
    const char *options; /* for `program`; may be NULL */
} ErrorSubject;

void run_error_table(Test *t, const Table *table);
Program *shared_program(Test *t);

/* clang-format off */
#define LEAVING_OUT(list) .left_out = (list), .left_out_count = COUNT_OF(list)
#define NOTHING_LEFT_OUT .left_out = NULL
/* `subject` is the function that makes the valid call, or SUBJECT(members of an ErrorSubject). */
#define SUBJECT(...) __VA_ARGS__
#define ERROR_CASE(function, error_rows, subject, left_out) \
    {"errors/" #function, \
     .asks = "Does " #function " refuse each mistake with the code that is listed for it?", \
     .story = "Programs rely on these codes to find their own mistakes, and to fall back.", \
     .source = "The specification's list of errors", .rule = RULE_API_ERROR, \
     .table = &(const Table){#function, OF_ERRORS, run_error_table, &(const ErrorSubject){subject}, \
                             error_rows, COUNT_OF(error_rows), sizeof(ErrorRow), left_out}}

/* What every command with a wait list has. */
#define WAIT_LIST_ROWS \
    {"The wait list is NULL, and its length is not 0", {NONE("after"), NUMBER("after_length", 1)}, \
     {CL_INVALID_EVENT_WAIT_LIST}}, \
    {"There is a wait list, and its length is 0", \
     {OBJECT("after", complete_event), NUMBER("after_length", 0)}, {CL_INVALID_EVENT_WAIT_LIST}}, \
    {"An event in the wait list is NULL", {LIST_OF_NULL("after")}, {CL_INVALID_EVENT_WAIT_LIST}, \
     .tolerated = {CL_INVALID_EVENT}}, \
    {"An event in the wait list is of another context", {OBJECT("after", foreign_event)}, \
     {CL_INVALID_CONTEXT}, .tolerated = {CL_INVALID_EVENT_WAIT_LIST}}
/* clang-format on */

/* Objects that many tables need. A foreign one belongs to a new context on the same device. */

enum { SMALL_BUFFER_BYTES = 64 };

Object *small_buffer(Test *t);
Object *complete_event(Test *t);
Object *foreign_context(Test *t);
Object *foreign_queue(Test *t);
Object *foreign_buffer(Test *t);
Object *foreign_event(Test *t);
