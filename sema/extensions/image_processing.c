/* GL_QCOM_image_processing and its second part: a texture that gives weights, or blocks to match, needs a descriptor of
 * a kind of its own, so no other function may read it. The elements of an array may differ in kind. */
#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/walk.h"

/* For each texture variable, the first call that takes it in each way. */
typedef enum { USE_ORDINARY, USE_SET_ASIDE } Use;

typedef struct {
    Unit *unit;
    Map calls;
    VariableList textures; /* still to be visited */
} Search;

static const Expression *call_of(const Search *search, const Variable *texture, Use use)
{
    return map_find(&search->calls, (MapKey){(uintptr_t)texture, use});
}

static void report_both_uses(const Search *search, const Variable *texture)
{
    const Expression *ordinary = call_of(search, texture, USE_ORDINARY),
                     *special = call_of(search, texture, USE_SET_ASIDE);
    report_error(search->unit->context, ordinary->range,
                 "'%s' is set aside for '%s', so '%s' cannot take it: declare a second texture", texture->name->text,
                 builtin_name(special), builtin_name(ordinary));
    report_note(search->unit->context, special->range, "it is set aside here");
}

/* A use of a parameter is a use of each texture that is passed to it. */
static void note_use(Search *search, const Expression *call, const Expression *argument, Use use)
{
    Arena *arena = search->unit->arena;
    const Expression *root = storage_root(argument);
    if (root->kind == EXPRESSION_CONSTRUCT)
        root = storage_root(root->operands[0]);
    if (root->kind == EXPRESSION_VARIABLE)
        PUSH(arena, &search->textures, root->variable);
    while (search->textures.count) {
        const Variable *texture = search->textures.items[--search->textures.count];
        if (texture->type->kind != TYPE_IMAGE || call_of(search, texture, use))
            continue;
        map_store(arena, &search->calls, (MapKey){(uintptr_t)texture, use}, (Expression *)call);
        if (call_of(search, texture, use == USE_ORDINARY ? USE_SET_ASIDE : USE_ORDINARY)) {
            report_both_uses(search, texture);
            continue;
        }
        for (const ImageArgument *passed = texture->arguments; passed; passed = passed->next)
            PUSH(arena, &search->textures, passed->variable);
    }
}

static void note_builtin(Search *search, const Expression *call)
{
    static const ArgumentName set_aside[] = {ARGUMENT_weight, ARGUMENT_target, ARGUMENT_reference};
    if (!(call->builtin->row->traits & TRAIT_processes_images)) {
        if (call->operand_count)
            note_use(search, call, call->operands[0], USE_ORDINARY);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(set_aside); i++) {
        int index = find_argument(call, set_aside[i]);
        if (index >= 0)
            note_use(search, call, call->operands[index], USE_SET_ASIDE);
    }
}

static bool find_builtins(void *search, Expression **slot)
{
    if ((*slot)->kind == EXPRESSION_BUILTIN)
        note_builtin(search, *slot);
    return true;
}

void link_image_processing(Unit *unit)
{
    if (!unit->context->error_count)
        visit_program(unit->arena, &unit->program, find_builtins, &(Search){unit});
}
