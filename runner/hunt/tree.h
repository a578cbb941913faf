/* A generated kernel: its program as a tree, and its launch. */
#pragma once

#include "base/memory.h"
#include "hunt/functions.h"
#include "model/geometry.h"

/* The interpreter holds a group's items in the bits of one word. */
enum { MOST_ITEMS_IN_A_GROUP = 64, MOST_GROUPS = 8 };

/* Each comment names the children, and then what the other fields hold. */
typedef enum {
    /* Expressions, which have no side effects. */
    NODE_LITERAL,     /* none; a scalar in `value` */
    NODE_VARIABLE,    /* none; `name` */
    NODE_QUERY,       /* none; a Query in `op`, and its dimension in `value` */
    NODE_UNARY,       /* the operand; `op` */
    NODE_BINARY,      /* two operands; `op` */
    NODE_CHOICE,      /* the three operands of ?: */
    NODE_CAST,        /* the operand; a Casting in `op` */
    NODE_VECTOR,      /* the parts of a vector literal */
    NODE_SWIZZLE,     /* a vector; a Spelling in `op`, and four bits for each lane in `value` */
    NODE_BUILT_IN,    /* the operands; the index in hunted_functions in `op` */
    NODE_CALL,        /* the arguments; `name`. It is a statement where the function is void */
    NODE_INDEX,       /* an array or a pointer, and the index */
    NODE_MEMBER,      /* a record; the member's number in `op` */
    NODE_DEREFERENCE, /* a pointer */
    NODE_ADDRESS,     /* an object */
    NODE_OFFSET,      /* an array or a pointer, and the integer to add */
    NODE_LOAD,        /* the offset and the pointer of vload */
    NODE_LIST,        /* the values in braces that start an array or a record */
    /* Statements. */
    NODE_BLOCK,    /* statements */
    NODE_DECLARE,  /* the first value, if any; `name` and `stem` */
    NODE_ASSIGN,   /* the object and the value; `op` */
    NODE_STORE,    /* the vector, the offset and the pointer of vstore */
    NODE_ATOMIC,   /* a pointer, and the operand if any; an Atomic in `op` */
    NODE_BARRIER,  /* none; fences in `op` */
    NODE_IF,       /* the condition and two blocks */
    NODE_FOR,      /* a declaration, the condition, an assignment and a block */
    NODE_WHILE,    /* the condition and a block */
    NODE_DO,       /* the same */
    NODE_SWITCH,   /* the selector, and cases */
    NODE_CASE,     /* statements; the label in `value`, or IS_DEFAULT in `op` */
    NODE_BREAK,    /* none */
    NODE_CONTINUE, /* none */
    NODE_RETURN,   /* the value, if any */
    /* The rest. */
    NODE_FUNCTION, /* the parameters' declarations, and a block; `name` */
    NODE_PROGRAM,  /* constants and functions. The last one is the kernel */
} NodeKind;

typedef enum {
    QUERY_LOCAL_ID,
    QUERY_GLOBAL_ID,
    QUERY_GROUP_ID,
    QUERY_LOCAL_SIZE,
    QUERY_GLOBAL_SIZE,
    QUERY_GROUP_COUNT,
    QUERY_OFFSET,
    QUERY_DIMENSIONS,
} Query;

typedef enum { CAST_PLAIN, CAST_CONVERTS, CAST_SATURATES, CAST_REINTERPRETS } Casting;
typedef enum { BY_DIGITS, BY_LETTERS, AS_LO, AS_HI, AS_EVEN, AS_ODD } Spelling;
typedef enum {
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
} Atomic;
enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2, IS_DEFAULT = 1 };

/* What a buffer holds before the launch. Any other number is the seed of random contents. */
enum { HOLDS_ZEROS, HOLDS_A_COUNT };

typedef struct Node Node;
struct Node {
    NodeKind kind;
    unsigned op;
    uint64_t value;
    /* Given for a literal, a cast, a vector, vload, a declaration and a function, and the lanes for
     * a swizzle. check_tree() works out the rest. */
    CType type;
    unsigned name;    /* variables and functions are known by a number */
    const char *stem; /* of the name that is printed */
    /* A pointer parameter of the kernel has this many elements, and its contents in `value`. Any
     * other parameter of the kernel has its argument as its first value. */
    unsigned buffer_length;
    Node **children;
    unsigned count;
    Node *declaration; /* of a variable or a called function; set by check_tree() */
};

typedef struct {
    Arena arena;
    Records records;
    Node *program;
    unsigned name_count;
    Geometry geometry; /* the local size is always given */
} Tree;

Tree *copy_tree(const Tree *tree);
void free_tree(Tree *tree);
Node *kernel_in(const Tree *tree);
/* Of a function or a loop. */
Node *body_of(const Node *node);

Node *new_node(Tree *tree, Node fields);
/* With up to three children; NULL stands for none. */
Node *new_parent(Tree *tree, Node fields, Node *first, Node *second, Node *third);
Node *copy_node(Tree *tree, const Node *node);
void insert_child(Tree *tree, Node *parent, unsigned index, Node *child);
void add_child(Tree *tree, Node *parent, Node *child);
void remove_child(Node *parent, unsigned index);

/* A literal of a number type. */
Node *new_number(Tree *tree, CType type, const Lanes *lanes);
Node *new_small_number(Tree *tree, CType type, int number);
Node *new_int(Tree *tree, int number);
Node *new_query(Tree *tree, Query query, unsigned dimension);
Node *new_declaration(Tree *tree, const char *stem, CType type, Node *first_value);
Node *new_use(Tree *tree, const Node *declaration);
Node *new_binary(Tree *tree, Operator op, Node *left, Node *right);
Node *new_cast(Tree *tree, Casting casting, CType type, Node *operand);
Node *new_assignment(Tree *tree, Operator op, Node *object, Node *value);

bool is_expression(const Node *node);
/* A variable, or a part of one, or what a pointer points to. */
bool is_object(const Node *node);
bool is_loop(const Node *node);
/* A scalar, a vector or a list that is made of literals alone. */
bool is_literal(const Node *node);
/* Whether it has a node of that kind. After check_tree(), it also looks into called functions. */
bool contains(const Node *node, NodeKind kind);
/* How often a variable or a function is named, apart from its declaration. */
unsigned count_uses(const Node *node, unsigned name);
unsigned lane_in_swizzle(const Node *swizzle, unsigned index);

/* Where a node stands. */
typedef struct {
    Node *node, *parent;
    unsigned index;
} Site;

typedef struct {
    Site *items;
    size_t count;
} Sites;

/* All nodes below `root`, each before its children. The list lasts as long as the tree. */
Sites sites_below(Tree *tree, Node *root);
