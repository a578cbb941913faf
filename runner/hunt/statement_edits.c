#include "hunt/edits.h"

#include "hunt/repair.h"

static const Node empty_block = {NODE_BLOCK};

static bool is_statement(Site site)
{
    return site.parent->kind == NODE_BLOCK || site.parent->kind == NODE_CASE;
}

static bool is_output(Site site)
{
    const Node *target = site.node->kind == NODE_ASSIGN ? site.node->children[0] : NULL;
    const Node *buffer = target && target->kind == NODE_INDEX ? target->children[0] : NULL;
    return buffer && buffer->declaration && equal(buffer->declaration->stem, "out");
}

bool keep_one_output(Tree *tree, Site site, unsigned variant)
{
    (void)tree;
    if (variant > 0 || !is_output(site))
        return false;
    for (unsigned i = 0; i < site.parent->count; i++)
        if (i != site.index && is_output((Site){site.parent->children[i]}))
            *site.parent->children[i] = empty_block;
    return true;
}

static bool remove_from_parent(Site site)
{
    remove_child(site.parent, site.index);
    return true;
}

bool remove_statement(Tree *tree, Site site, unsigned variant)
{
    (void)tree;
    bool is_plain = is_statement(site) && site.node->kind != NODE_DECLARE && !is_output(site);
    return variant == 0 && (is_plain || site.node->kind == NODE_CASE) && remove_from_parent(site);
}

/* Wrong data needs an output, and a declaration mostly goes by itself once nothing names it. */
bool remove_the_rest(Tree *tree, Site site, unsigned variant)
{
    return variant == 0 && (is_unused(tree, site) || is_output(site)) && remove_from_parent(site);
}

/* Takes out the jumps that would be left without their loop or switch. */
static void remove_jumps(Node *node, bool are_breaks_too, bool are_continues_too)
{
    for (unsigned i = 0; i < node->count; i++) {
        Node *child = node->children[i];
        if (child->kind == NODE_BREAK ? are_breaks_too
                                      : child->kind == NODE_CONTINUE && are_continues_too)
            *child = empty_block;
        else if (!is_loop(child))
            remove_jumps(child, are_breaks_too && child->kind != NODE_SWITCH, are_continues_too);
    }
}

static Node *new_branch(Tree *tree, Node *condition, Node *block)
{
    return new_parent(tree, (Node){NODE_IF}, condition, block, new_node(tree, empty_block));
}

/* Into its body, or into a branch. */
static Node *unwrapped_loop(Tree *tree, Node *loop, bool keeps_condition)
{
    bool is_for = loop->kind == NODE_FOR;
    Node *body = body_of(loop);
    remove_jumps(body, true, true);
    if (keeps_condition)
        body = new_branch(tree, loop->children[is_for], body);
    return new_parent(tree, empty_block, is_for ? loop->children[0] : NULL, body, NULL);
}

/* Into one of its cases, or into a branch for that case. */
static Node *unwrapped_switch(Tree *tree, Node *node, unsigned variant)
{
    unsigned cases = node->count - 1;
    if (variant >= 2 * cases)
        return NULL;
    Node *chosen = node->children[1 + variant % cases];
    Operator op = chosen->op == IS_DEFAULT ? OP_UNEQUAL : OP_EQUAL;
    uint64_t label =
        (chosen->op == IS_DEFAULT ? node->children[1 + (variant + 1) % cases] : chosen)->value;
    remove_jumps(chosen, true, false);
    chosen->kind = NODE_BLOCK;
    if (variant < cases)
        return chosen;
    return new_branch(tree, new_binary(tree, op, node->children[0], new_int(tree, (int)label)),
                      chosen);
}

static Node *unwrapped_branch(Tree *tree, Node *branch, unsigned variant)
{
    if (variant < 2)
        return branch->children[1 + variant]->count ? branch->children[1 + variant] : NULL;
    if (variant > 2 || branch->children[1]->count)
        return NULL;
    Node *condition = branch->children[0];
    static const Operator opposites[] = {OP_AT_LEAST, OP_GREATER, OP_AT_MOST,
                                         OP_LESS,     OP_UNEQUAL, OP_EQUAL};
    if (condition->kind == NODE_BINARY && is_comparison(condition->op))
        condition->op = opposites[condition->op - OP_LESS];
    else
        condition = new_parent(tree, (Node){NODE_UNARY, OP_NOT}, condition, NULL, NULL);
    return new_branch(tree, condition, branch->children[2]);
}

bool unwrap_statement(Tree *tree, Site site, unsigned variant)
{
    Node *node = site.node, *simpler = NULL;
    if (node->kind == NODE_IF)
        simpler = unwrapped_branch(tree, node, variant);
    else if (node->kind == NODE_SWITCH)
        simpler = unwrapped_switch(tree, node, variant);
    else if (is_loop(node) && variant < 2)
        simpler = unwrapped_loop(tree, node, variant == 1);
    if (simpler)
        *node = *simpler;
    return simpler != NULL;
}

static Site statement_around(Tree *tree, const Node *node)
{
    Sites sites = sites_below(tree, tree->program);
    Site site = {0};
    for (size_t i = sites.count; i-- > 0 && !(site.node && is_statement(site));)
        if (sites.items[i].node == (site.node ? site.parent : node))
            site = sites.items[i];
    return site;
}

/* The parameters become variables, and the body goes before the statement that had the call. */
bool inline_function(Tree *tree, Site site, unsigned variant)
{
    Node *call = site.node;
    if (variant > 0 || call->kind != NODE_CALL || count_uses(tree->program, call->name) > 1)
        return false;
    Site statement = statement_around(tree, call);
    Node *function = call->declaration, *body = body_of(function);
    for (unsigned i = 0; i < call->count; i++) {
        add_child(tree, function->children[i], call->children[i]);
        insert_child(tree, body, i, function->children[i]);
    }
    *call = is_void(call->type) ? empty_block : *body->children[--body->count]->children[0];
    insert_child(tree, statement.parent, statement.index, body);
    unsigned index = 0;
    while (tree->program->children[index] != function)
        index++;
    remove_child(tree->program, index);
    return true;
}

bool remove_parameter(Tree *tree, Site site, unsigned variant)
{
    Node *function = site.parent;
    if (variant > 0 || site.node->kind != NODE_DECLARE || function->kind != NODE_FUNCTION ||
        count_uses(function, site.node->name))
        return false;
    Sites sites = sites_below(tree, tree->program);
    for (const Site *each = sites.items; each < sites.items + sites.count; each++)
        if (each->node->kind == NODE_CALL && each->node->name == function->name)
            remove_child(each->node, site.index);
    remove_child(function, site.index);
    return true;
}

/* "int v = 1; ... v += x;" becomes "... int v = 1 + x;". */
bool merge_into_declaration(Tree *tree, Site site, unsigned variant)
{
    Node *assignment = site.node;
    if (variant > 0 || assignment->kind != NODE_ASSIGN || !is_statement(site))
        return false;
    for (unsigned i = 0; i < site.index; i++) {
        Node *declaration = site.parent->children[i], *value = assignment->children[1];
        if (declaration != assignment->children[0]->declaration || !declaration->count)
            continue;
        declaration->children[0] =
            assignment->op ? new_binary(tree, assignment->op, declaration->children[0], value)
                           : value;
        *assignment = *declaration;
        *declaration = empty_block;
        return true;
    }
    return false;
}

/* The same items in one dimension, or without an offset, numbered by plain ids. */
static void flatten_launch(Tree *tree, bool is_to_one_dimension)
{
    Geometry *geometry = &tree->geometry;
    geometry->offset = NULL_RANGE;
    if (is_to_one_dimension)
        *geometry =
            (Geometry){RANGE(range_volume(geometry->global)), RANGE(range_volume(geometry->local))};
    Sites sites = sites_below(tree, tree->program);
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        Node *node = site->node;
        bool is_id = node->kind == NODE_DECLARE && ends_with(node->stem, "id");
        if (is_id && geometry->global.dims == 1)
            node->children[0] =
                new_query(tree, equal(node->stem, "lid") ? QUERY_LOCAL_ID : QUERY_GLOBAL_ID, 0);
        if (node->kind == NODE_QUERY && is_to_one_dimension)
            node->value = 0;
    }
}

/* Belongs to the kernel's own site. */
bool shrink_launch(Tree *tree, Site site, unsigned variant)
{
    if (site.node != kernel_in(tree))
        return false;
    Range group = tree->geometry.local;
    if (variant < 2) {
        flatten_launch(tree, variant == 0);
    } else if (variant == 2) {
        tree->geometry.global = group;
    } else if (variant < 5) {
        resize_groups(tree, RANGE(MIN_OF(group.size[0], variant - 2)));
    } else {
        group.size[variant - 5] = (group.size[variant - 5] + 1) / 2;
        resize_groups(tree, group);
    }
    return true;
}
