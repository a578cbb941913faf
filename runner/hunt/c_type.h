/* The types of a generated kernel, and how they lie in memory. */
#pragma once

#include "model/element.h"

enum { MOST_LANES = 16, MOST_MEMBERS = 5, MOST_RECORDS = 4 };

typedef enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_LOCAL, SPACE_CONSTANT } Space;

/* A number (a scalar or a vector) or a record (a struct or a union), an array of one of those, or
 * a pointer to one. With neither lanes nor a record it is void. */
typedef struct {
    Type element;
    unsigned lanes;  /* 1 for a scalar */
    unsigned record; /* counted from 1 */
    unsigned length; /* of an array */
    bool is_pointer;
    /* Of the object, or of what a pointer points to. */
    Space space;
    bool is_volatile, is_const;
} CType;

typedef struct {
    bool is_union;
    CType members[MOST_MEMBERS];
    unsigned member_count;
} Record;

/* A record's members are of earlier records only. */
typedef struct {
    Record items[MOST_RECORDS];
    unsigned count;
} Records;

CType number_type(Type element, unsigned lanes);
CType scalar_type(Type element);
/* What an array holds, or a pointer points to. */
CType item_type(CType type);
CType pointer_to(CType type);
/* With the space and the qualifiers of the record that it is in. */
CType member_type(const Records *records, CType record, unsigned member);
/* Without its space and its qualifiers. */
CType value_type(CType type);

bool is_void(CType type);
bool is_number(CType type);
bool is_scalar(CType type);
bool is_integer(CType type);
bool is_record(CType type);
bool is_union(const Records *records, CType type);
bool is_shared(CType type);
bool is_writable(CType type);
/* Spaces and qualifiers do not count. */
bool is_same_type(CType a, CType b);

const Record *record_of(const Records *records, CType type);
/* The members of a struct, the first of a union, or the elements of an array. */
unsigned initialized_count(const Records *records, CType type);
CType initialized_type(const Records *records, CType type, unsigned index);

size_t size_in_memory(const Records *records, CType type);
size_t member_offset(const Records *records, CType record, unsigned member);

unsigned bits_in(Type element);
/* The integer types of the same size. */
Type signed_twin(Type element);
Type unsigned_twin(Type element);
/* "uint4" */
Label number_name(CType type);
