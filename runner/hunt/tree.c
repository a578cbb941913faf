#include "hunt/tree.h"

#include <stdlib.h>
#include <string.h>

Tree *copy_tree(const Tree *tree)
{
    Tree *copy = allocate(sizeof *copy);
    *copy = *tree;
    copy->arena = (Arena){0};
    copy->program = copy_node(copy, tree->program);
    return copy;
}

void free_tree(Tree *tree)
{
    if (tree)
        arena_free(&tree->arena);
    free(tree);
}

Node *body_of(const Node *node)
{
    return node->children[node->count - 1];
}

Node *kernel_in(const Tree *tree)
{
    return tree->program->children[tree->program->count - 1];
}

static Node **room_for_children(Tree *tree, unsigned count)
{
    return count ? arena_keep(&tree->arena, allocate(count * sizeof(Node *))) : NULL;
}

Node *new_node(Tree *tree, Node fields)
{
    Node *node = arena_keep(&tree->arena, allocate(sizeof *node));
    *node = fields;
    return node;
}

Node *new_parent(Tree *tree, Node fields, Node *first, Node *second, Node *third)
{
    Node *node = new_node(tree, fields), *children[] = {first, second, third};
    node->children = room_for_children(tree, COUNT_OF(children));
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if (children[i])
            node->children[node->count++] = children[i];
    return node;
}

Node *copy_node(Tree *tree, const Node *node)
{
    Node *copy = new_node(tree, *node);
    copy->declaration = NULL;
    copy->children = room_for_children(tree, node->count);
    for (unsigned i = 0; i < node->count; i++)
        copy->children[i] = copy_node(tree, node->children[i]);
    return copy;
}

void insert_child(Tree *tree, Node *parent, unsigned index, Node *child)
{
    Node **children = arena_keep(&tree->arena, allocate((parent->count + 1) * sizeof(Node *)));
    for (unsigned i = 0; i < parent->count; i++)
        children[i < index ? i : i + 1] = parent->children[i];
    children[index] = child;
    parent->children = children;
    parent->count++;
}

void add_child(Tree *tree, Node *parent, Node *child)
{
    insert_child(tree, parent, parent->count, child);
}

void remove_child(Node *parent, unsigned index)
{
    parent->count--;
    memmove(parent->children + index, parent->children + index + 1,
            (parent->count - index) * sizeof(Node *));
}

Node *new_number(Tree *tree, CType type, const Lanes *lanes)
{
    Node scalar = {NODE_LITERAL, .value = lanes->at[0], .type = scalar_type(type.element)};
    if (type.lanes == 1)
        return new_node(tree, scalar);
    bool are_alike = true;
    for (unsigned i = 1; i < type.lanes; i++)
        are_alike &= lanes->at[i] == lanes->at[0];
    Node *vector = new_node(tree, (Node){NODE_VECTOR, .type = value_type(type)});
    for (unsigned i = 0; i < (are_alike ? 1 : type.lanes); i++) {
        scalar.value = lanes->at[i];
        add_child(tree, vector, new_node(tree, scalar));
    }
    return vector;
}

Node *new_small_number(Tree *tree, CType type, int number)
{
    Lanes lanes;
    for (unsigned i = 0; i < MOST_LANES; i++)
        lanes.at[i] = lane_of(type.element, number);
    return new_number(tree, type, &lanes);
}

Node *new_int(Tree *tree, int number)
{
    return new_small_number(tree, scalar_type(TYPE_INT), number);
}

Node *new_query(Tree *tree, Query query, unsigned dimension)
{
    Type type = query == QUERY_DIMENSIONS ? TYPE_UINT : TYPE_SIZE;
    return new_node(tree, (Node){NODE_QUERY, query, dimension, scalar_type(type)});
}

Node *new_declaration(Tree *tree, const char *stem, CType type, Node *first_value)
{
    Node fields = {NODE_DECLARE, .type = type, .name = tree->name_count++, .stem = stem};
    return new_parent(tree, fields, first_value, NULL, NULL);
}

Node *new_use(Tree *tree, const Node *declaration)
{
    return new_node(tree,
                    (Node){NODE_VARIABLE, .type = declaration->type, .name = declaration->name});
}

Node *new_binary(Tree *tree, Operator op, Node *left, Node *right)
{
    return new_parent(tree, (Node){NODE_BINARY, op, .type = value_type(left->type)}, left, right,
                      NULL);
}

Node *new_cast(Tree *tree, Casting casting, CType type, Node *operand)
{
    return new_parent(tree, (Node){NODE_CAST, casting, .type = value_type(type)}, operand, NULL,
                      NULL);
}

Node *new_assignment(Tree *tree, Operator op, Node *object, Node *value)
{
    return new_parent(tree, (Node){NODE_ASSIGN, op}, object, value, NULL);
}

bool is_expression(const Node *node)
{
    return node->kind < NODE_BLOCK && !(node->kind == NODE_CALL && is_void(node->type));
}

bool is_object(const Node *node)
{
    return node->kind == NODE_VARIABLE || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node->kind == NODE_DEREFERENCE;
}

bool is_loop(const Node *node)
{
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

bool is_literal(const Node *node)
{
    if (node->kind != NODE_VECTOR && node->kind != NODE_LIST)
        return node->kind == NODE_LITERAL;
    for (unsigned i = 0; i < node->count; i++)
        if (!is_literal(node->children[i]))
            return false;
    return true;
}

bool contains(const Node *node, NodeKind kind)
{
    if (node->kind == kind)
        return true;
    for (unsigned i = 0; i < node->count; i++)
        if (contains(node->children[i], kind))
            return true;
    return node->kind == NODE_CALL && node->declaration && contains(node->declaration, kind);
}

unsigned count_uses(const Node *node, unsigned name)
{
    unsigned count = (node->kind == NODE_VARIABLE || node->kind == NODE_CALL) && node->name == name;
    for (unsigned i = 0; i < node->count; i++)
        count += count_uses(node->children[i], name);
    return count;
}

unsigned lane_in_swizzle(const Node *swizzle, unsigned index)
{
    return swizzle->value >> 4 * index & 15;
}

static void add_sites(Sites *sites, Node *parent)
{
    for (unsigned i = 0; i < parent->count; i++) {
        sites->items = grow(sites->items, sites->count, sizeof(Site));
        sites->items[sites->count++] = (Site){parent->children[i], parent, i};
        add_sites(sites, parent->children[i]);
    }
}

Sites sites_below(Tree *tree, Node *root)
{
    Sites sites = {0};
    add_sites(&sites, root);
    arena_keep(&tree->arena, sites.items);
    return sites;
}
