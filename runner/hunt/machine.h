/* The state of a run of the interpreter. storage.c has the memory, evaluation.c the expressions,
 * host_side.c the arguments, and interpreter.c the statements. */
#pragma once

#include <setjmp.h>

#include "hunt/interpreter.h"

typedef struct {
    uint8_t value;
    bool is_known;
} Byte;

typedef struct Trace Trace;

/* The memory of a variable or a buffer. A private one has a stretch of `size` for each item. */
typedef struct {
    Byte *bytes;
    size_t size;
    size_t reached; /* the end of all that an address was formed for */
    Space space;
    const Node *function; /* that a private variable belongs to */
    Trace *traces;        /* of each byte, where items share it */
} Region;

/* An object, inside the array that a pointer to it may move along. */
typedef struct {
    Region *region;
    size_t at, first, end;
} Location;

/* The value of an expression: a number, a pointer, or the bytes of a record. */
typedef struct {
    Lanes lanes;
    Location pointer;
    const Byte *record;
} Computed;

typedef struct {
    Region region;
    Location *pointers; /* of a pointer variable, for each item */
} Variable;

/* A set of a group's items. */
typedef uint64_t Items;

typedef struct {
    Tree *tree;
    const Node *watched;
    Interpretation result;
    jmp_buf escape;

    Variable *variables; /* by name */
    unsigned group, group_size;
    unsigned phases[SPACE_CONSTANT]; /* the barriers so far that have fenced each space */
    unsigned item;                   /* whose expression is in hand */
    Node *statement;
    const Node *function;
    const Node *caller; /* the function whose expression has called the present one, or NULL */
    Computed returned;
    uint64_t steps;
} Machine;

_Noreturn void object_to(Machine *machine, FlawKind kind, Node *node, const char *reason);
void *machine_memory(Machine *machine, size_t bytes);

/* storage.c */

typedef enum { READS, WRITES, ADDS, LOWERS, RAISES, CLEARS, SETS, FLIPS, ACCESS_COUNT } Access;

/* Makes the region on first use. */
Location whole_region(Machine *machine, const Node *declaration, size_t size);
void forget_local_memory(Machine *machine);
/* The bytes, once the access is known to be in bounds and free of races. */
Byte *access_bytes(Machine *machine, Node *node, Location where, size_t size, Access access);
void set_unknown(Byte *bytes, size_t size);
Lanes lanes_in_bytes(Machine *machine, Node *node, const Byte *bytes, CType type);
void put_lanes(Byte *bytes, CType type, const Lanes *lanes);
Computed load_object(Machine *machine, Node *node, Location where, CType type);
void store_object(Machine *machine, Node *node, Location where, CType type, const Computed *value);

/* evaluation.c */

Computed evaluate(Machine *machine, Node *node);
/* As an assignment to that type converts it. */
Computed evaluate_as(Machine *machine, Node *node, CType type);
void convert_lanes(Machine *machine, Node *blamed, CType from, Type to, Lanes *lanes);
Location locate(Machine *machine, Node *object);
/* A pointer after `index` steps of `stride` bytes. */
Location stepped(Machine *machine, Node *blamed, Location pointer, Node *index, size_t stride);
/* `left` is the value of the node's first child. */
Lanes operate(Machine *machine, Node *node, Lanes left);

/* host_side.c */

/* The first group fills it. */
Location buffer_of(Machine *machine, Node *buffer);
Contents contents_of(Machine *machine, Node *parameter);

/* interpreter.c */

void call_function(Machine *machine, Node *call, Items items);
