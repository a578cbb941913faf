/* What the generator's files share. It draws without care for overflow or races, and leaves those
 * to repair_tree(). Read random.h first. */
#pragma once

#include "hunt/random.h"
#include "hunt/tree.h"

/* Each kernel gets a random set of these, since one construct often hides the faults of another. */
typedef enum {
    USES_VECTORS,
    USES_NARROW_TYPES,
    USES_64_BITS,
    USES_FLOATS,
    USES_STRUCTS,
    USES_UNIONS,
    USES_ARRAYS,
    USES_POINTERS,
    USES_HELPERS,
    USES_LOOPS,
    USES_SWITCH,
    USES_RETURNS,
    USES_JUMPS,
    USES_BARRIERS,
    USES_LOCAL_MEMORY,
    USES_GLOBAL_MEMORY,
    USES_ATOMICS,
    USES_VOLATILE,
    USES_CONSTANTS,
    USES_BUILT_INS,
    USES_DIVISION,
    USES_PAIRS,
    USES_DIMENSIONS,
    USES_OFFSETS,
    FEATURE_COUNT
} Feature;

typedef enum {
    ROLE_VARIABLE,  /* anything may be stored in it */
    ROLE_FIXED,     /* it is only read */
    ROLE_UNIFORM,   /* the same, and equal for all items of a group */
    ROLE_EXCHANGED, /* an element for each item, which others read behind a barrier */
    ROLE_COUNTERS,  /* for atomic functions */
} Role;

typedef struct {
    Node *declaration;
    Role role;
    unsigned reach; /* the elements of an array, or behind a pointer */
} Named;

enum { MOST_NAMES_IN_SCOPE = 96 };

/* What the statement in hand can see and do. */
typedef struct {
    Named names[MOST_NAMES_IN_SCOPE];
    unsigned name_count;
    Node *function, *block;
    Node *local_id, *global_id; /* the item's number in its group and in the launch */
    unsigned depth, helper_depth;
    bool is_uniform; /* all items of a group get here, or none */
    bool is_in_loop, must_jump_together;
    bool is_pure; /* in a function that expressions call */
} Scope;

typedef struct {
    Tree *tree;
    Random *random;
    bool uses[FEATURE_COUNT];
    Type favourite_type; /* so that variables often fit each other */
    unsigned favourite_lanes;
    unsigned statements_left, barriers_left, helpers_left;
    Scope scope;
} Generator;

/* Whether the kernel has the feature, and a draw of that chance wants it now. */
bool wants(Generator *generator, Feature feature, unsigned percent);
unsigned group_size_of(const Generator *generator);

/* random_types.c */
Type random_integer(Generator *generator);
CType random_number_type(Generator *generator);
/* A number, a record, or an array of either. */
CType random_variable_type(Generator *generator);
void invent_records(Generator *generator);

/* random_objects.c */
void add_name(Generator *generator, Node *declaration, Role role, unsigned reach);
/* NULL where no name in scope has one of the roles, which are given as 1 << role. */
const Named *random_name(Generator *generator, unsigned roles);
/* A variable itself, or an element of it. `is_own` keeps to the item's own part of shared memory.
 */
Node *random_element(Generator *generator, const Named *named, bool is_own);
/* Goes down members and elements until it comes to a number. */
Node *random_number_in(Generator *generator, Node *object);
/* NULL where there is none. */
Node *random_record(Generator *generator, CType type, unsigned roles);
Node *random_pointer(Generator *generator, const Named *named, unsigned *reach);
Node *new_element(Tree *tree, Node *whole, Node *index);

/* random_expressions.c */
Node *random_literal(Generator *generator, CType type);
/* It has exactly that type. */
Node *random_expression(Generator *generator, CType type, unsigned depth);
Node *converted(Generator *generator, Node *number, CType type);
/* For a declaration of any type but a pointer. A `depth` below 0 asks for literals. */
Node *random_first_value(Generator *generator, CType type, int depth);
/* A value that differs from item to item. */
Node *random_of_the_item(Generator *generator, CType type);
/* Of two variables of one type, with the second times `weight` unless that is NULL. */
Node *random_blend(Generator *generator, const Node *first, const Node *second, const Node *weight);
Operator random_operator(Generator *generator, CType type);
Node *random_right_operand(Generator *generator, Operator op, CType type, unsigned depth);

/* random_conditions.c */
/* One of the item's ids, as an int. */
Node *random_id(Generator *generator);
/* A small int that is not negative. */
Node *random_count(Generator *generator, bool is_uniform);
Node *random_condition(Generator *generator, bool is_uniform);
/* False for every item, which a compiler cannot know. */
Node *never_true(Generator *generator);

/* random_statements.c */
void add_statement(Generator *generator, Node *statement);
void add_random_statements(Generator *generator, unsigned count);
Node *add_variable(Generator *generator, CType type);
void add_barrier(Generator *generator, unsigned fences);
bool may_have_a_barrier(const Generator *generator);
/* Declares the scope's local_id and global_id. */
void add_ids(Generator *generator);

/* random_control.c */
void add_branch(Generator *generator);
void add_loop(Generator *generator);
void add_switch(Generator *generator);
void add_jump(Generator *generator);
void add_return(Generator *generator);

/* random_helpers.c */
/* Of a new function or an earlier one. NULL where the kernel has enough of them. */
Node *random_call(Generator *generator, CType result);
