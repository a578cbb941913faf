#include "hunt/traits.h"

#include <stdlib.h>

#include "hunt/checker.h"
#include "hunt/repair.h"

enum { MOST_FUNCTIONS = 34, MOST_LISTED = 3 };

/* Findings are named after these, and known issues match the names. So rename none. */
typedef enum {
    TRAIT_RETURN,
    TRAIT_BARRIER_IN_LOOP,
    TRAIT_BARRIER_IN_BRANCH,
    TRAIT_BARRIER,
    TRAIT_SWITCH,
    TRAIT_ATOMIC,
    TRAIT_FIRST_FUNCTION, /* of hunted_functions */
    TRAIT_SATURATION = TRAIT_FIRST_FUNCTION + MOST_FUNCTIONS,
    TRAIT_VLOAD,
    TRAIT_POINTER, /* in a variable */
    TRAIT_UNION,
    TRAIT_STRUCT,
    TRAIT_ARRAY,
    TRAIT_VOLATILE,
    TRAIT_CONSTANT,
    TRAIT_DIVISION,
    TRAIT_FLOAT,
    TRAIT_VECTOR,
    TRAIT_QUERY, /* of anything but the item's own ids */
    /* From here on they often stay in a reduced kernel by chance. */
    TRAIT_JUMP,
    TRAIT_LOOP,
    TRAIT_HELPER,
    TRAIT_LOCAL,
    TRAIT_SHIFT,
    TRAIT_NARROW,
    TRAIT_WIDE,
    TRAIT_BRANCH,
    TRAIT_DIMENSIONS,
    TRAIT_OFFSET,
    TRAIT_COUNT
} Trait;
_Static_assert(TRAIT_COUNT <= 64, "each trait has a bit");

typedef struct {
    const char *name, *words;
} Wording;

static const Wording wordings[TRAIT_COUNT] = {
    [TRAIT_RETURN] = {"return", "an early return"},
    [TRAIT_BARRIER_IN_LOOP] = {"barrier-in-loop", "a barrier in a loop"},
    [TRAIT_BARRIER_IN_BRANCH] = {"barrier-in-branch", "a barrier in a branch"},
    [TRAIT_BARRIER] = {"barrier", "a barrier"},
    [TRAIT_SWITCH] = {"switch", "a switch"},
    [TRAIT_ATOMIC] = {"atomic", "an atomic function"},
    [TRAIT_SATURATION] = {"saturation", "a saturated conversion"},
    [TRAIT_VLOAD] = {"vload", "vload or vstore"},
    [TRAIT_POINTER] = {"pointer", "a pointer variable"},
    [TRAIT_UNION] = {"aggregate", "a union"},
    [TRAIT_STRUCT] = {"aggregate", "a struct"},
    [TRAIT_ARRAY] = {"aggregate", "an array"},
    [TRAIT_VOLATILE] = {"volatile", "a volatile variable"},
    [TRAIT_CONSTANT] = {"constant", "constant memory"},
    [TRAIT_DIVISION] = {"division", "a division"},
    [TRAIT_FLOAT] = {"float", "floats"},
    [TRAIT_VECTOR] = {"vector", "vectors"},
    [TRAIT_QUERY] = {"query", "a query of the launch"},
    [TRAIT_JUMP] = {"jump", "break or continue"},
    [TRAIT_LOOP] = {"loop", "a loop"},
    [TRAIT_HELPER] = {"helper", "a helper function"},
    [TRAIT_LOCAL] = {"local", "local memory"},
    [TRAIT_SHIFT] = {"shift", "a shift"},
    [TRAIT_NARROW] = {"narrow", "char or short"},
    [TRAIT_WIDE] = {"long", "64-bit integers"},
    [TRAIT_BRANCH] = {"branch", "a branch"},
    [TRAIT_DIMENSIONS] = {"dimensions", "several dimensions"},
    [TRAIT_OFFSET] = {"offset", "a global offset"},
};

static Traits bit(unsigned trait, bool is_present)
{
    return is_present ? (Traits)1 << trait : 0;
}

static Traits traits_of_type(const Tree *tree, CType type)
{
    unsigned bits = type.lanes ? bits_in(type.element) : 32;
    return bit(is_union(&tree->records, item_type(type)) ? TRAIT_UNION : TRAIT_STRUCT,
               type.record) |
           bit(TRAIT_VOLATILE, type.is_volatile) |
           bit(TRAIT_CONSTANT, type.space == SPACE_CONSTANT) |
           bit(TRAIT_LOCAL, type.space == SPACE_LOCAL) |
           bit(TRAIT_ARRAY, type.length && type.space != SPACE_LOCAL) |
           bit(TRAIT_VECTOR, type.lanes > 1) |
           bit(TRAIT_FLOAT, type.lanes && type.element == TYPE_FLOAT) |
           bit(TRAIT_NARROW, bits < 32) | bit(TRAIT_WIDE, bits > 32);
}

/* `place` is the trait that a barrier would have there. */
static Traits traits_of_node(const Node *node, Trait place)
{
    switch (node->kind) {
    case NODE_BARRIER:
    case NODE_CALL:
        return (bit(place, true) | bit(TRAIT_BARRIER, true)) * contains(node, NODE_BARRIER) |
               bit(TRAIT_HELPER, node->kind == NODE_CALL);
    case NODE_BINARY:
    case NODE_ASSIGN:
        return bit(TRAIT_DIVISION, node->op == OP_DIVIDE || node->op == OP_REMAINDER) |
               bit(TRAIT_SHIFT, is_shift(node->op));
    case NODE_DECLARE:
        return bit(TRAIT_POINTER, node->type.is_pointer && node->count);
    case NODE_VARIABLE:
        return node->declaration ? traits_of_node(node->declaration, place) : 0;
    case NODE_QUERY:
        return bit(TRAIT_QUERY, node->op != QUERY_LOCAL_ID && node->op != QUERY_GLOBAL_ID);
    case NODE_BUILT_IN:
        return bit(TRAIT_FIRST_FUNCTION + node->op, true);
    default:
        return bit(TRAIT_LOOP, is_loop(node)) | bit(TRAIT_BRANCH, node->kind == NODE_IF) |
               bit(TRAIT_SWITCH, node->kind == NODE_SWITCH) |
               bit(TRAIT_ATOMIC, node->kind == NODE_ATOMIC) |
               bit(TRAIT_RETURN, node->kind == NODE_RETURN && !node->count) |
               bit(TRAIT_SATURATION, node->kind == NODE_CAST && node->op == CAST_SATURATES) |
               bit(TRAIT_VLOAD, node->kind == NODE_LOAD || node->kind == NODE_STORE) |
               bit(TRAIT_JUMP, node->kind == NODE_BREAK || node->kind == NODE_CONTINUE);
    }
}

static Trait place_below(const Node *node, Trait place)
{
    if (is_loop(node))
        return TRAIT_BARRIER_IN_LOOP;
    bool branches = node->kind == NODE_IF || node->kind == NODE_SWITCH;
    return branches && place == TRAIT_BARRIER ? TRAIT_BARRIER_IN_BRANCH : place;
}

static Traits traits_within(const Tree *tree, const Node *node, Trait place)
{
    Traits traits = traits_of_node(node, place) | traits_of_type(tree, node->type);
    for (unsigned i = 0; i < node->count; i++)
        traits |= traits_within(tree, node->children[i], place_below(node, place));
    return traits;
}

Traits traits_of(const Tree *tree)
{
    return traits_within(tree, tree->program, TRAIT_BARRIER) |
           bit(TRAIT_DIMENSIONS, tree->geometry.global.dims > 1) |
           bit(TRAIT_OFFSET, tree->geometry.offset.dims);
}

Traits telling_traits(Traits traits)
{
    Traits wholes = bit(TRAIT_UNION, true) | bit(TRAIT_STRUCT, true) | bit(TRAIT_ARRAY, true);
    Traits telling = traits & (bit(TRAIT_JUMP, true) - 1);
    return (telling & ~wholes) | bit(TRAIT_STRUCT, telling & wholes);
}

Traits leading_trait(Traits traits)
{
    return traits & ~(traits - 1);
}

bool is_a_combination(Traits traits)
{
    traits &= ~(bit(TRAIT_BARRIER_IN_LOOP, true) | bit(TRAIT_BARRIER_IN_BRANCH, true));
    return traits != leading_trait(traits);
}

static Wording wording_of(unsigned trait)
{
    if (wordings[trait].name)
        return wordings[trait];
    const char *function = hunted_functions[trait - TRAIT_FIRST_FUNCTION].name;
    return (Wording){function, function};
}

Label list_traits(Traits traits, bool is_in_words)
{
    bool is_in_loop = traits & bit(TRAIT_BARRIER_IN_LOOP, true);
    bool is_in_branch = traits & bit(TRAIT_BARRIER_IN_BRANCH, true);
    traits &= ~(bit(TRAIT_BARRIER, is_in_loop || is_in_branch) | bit(TRAIT_LOOP, is_in_loop) |
                bit(TRAIT_BRANCH, is_in_branch));
    Wording listed[MOST_LISTED] = {{"arithmetic", "plain arithmetic"}};
    size_t count = 0;
    for (unsigned trait = 0; trait < TRAIT_COUNT && count < MOST_LISTED; trait++)
        if (traits >> trait & 1)
            listed[count++] = wording_of(trait);
    Text list = {0};
    for (size_t i = 0; i < MAX_OF(count, 1); i++) {
        const char *separator = i + 1 < count ? ", " : " and ";
        text_join(&list, is_in_words ? separator : "-", "%s",
                  is_in_words ? listed[i].words : listed[i].name);
    }
    Label text = label("%s", list.data);
    free(list.data);
    return text;
}

/* The innermost statements go. A declaration and a return stay, and get a plain number. */
static void take_out(Tree *tree, Node *node, Traits trait, Trait place)
{
    place = place_below(node, place);
    for (unsigned i = 0; i < node->count; i++) {
        Node *child = node->children[i];
        take_out(tree, child, trait, place);
        bool is_statement = node->kind == NODE_BLOCK || node->kind == NODE_CASE;
        if (!is_statement || !(telling_traits(traits_within(tree, child, place)) & trait))
            continue;
        if (child->kind != NODE_DECLARE && !(child->kind == NODE_RETURN && child->count))
            *child = (Node){NODE_BLOCK};
        else if (child->count && is_number(child->children[0]->type))
            child->children[0] = new_small_number(tree, value_type(child->children[0]->type), 1);
    }
}

Tree *without_trait(const Tree *tree, Traits trait)
{
    Tree *copy = checked_copy(tree);
    take_out(copy, copy->program, trait, TRAIT_BARRIER);
    drop_the_unused(copy);
    if (repair_tree(copy) && !(telling_traits(traits_of(copy)) & trait))
        return copy;
    free_tree(copy);
    return NULL;
}
