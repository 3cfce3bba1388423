#include "sema/interface/invariance.h"

#include "sema/interface/stage_variable.h"

bool can_be_invariant(const Context *context, Qualifier storage)
{
    /* Before 4.20, an input had to repeat the qualifier of the output that it matched. */
    return storage == QUALIFIER_out || (storage == QUALIFIER_in && context->version < (is_es(context) ? 300 : 420) &&
                                        context->stage != STAGE_VERTEX);
}

void make_invariant(Sema *sema, const Symbol *symbol, Range range)
{
    Variable *variable = symbol->variable;
    Member *member = symbol->kind == SYMBOL_MEMBER ? &variable->type->structure->members.items[symbol->member] : NULL;
    const char *name = symbol->name->text;
    if (!at_global_scope(sema))
        report_error(sema->context, range, "'%s' can be made 'invariant' only at global scope", name);
    else if (!can_be_invariant(sema->context, variable->qualifiers.storage))
        report_error(sema->context, range, "'%s' is not an output, so it cannot be 'invariant'", name);
    else if (is_builtin_variable(variable, SpvBuiltInFrontFacing) && is_es(sema->context)) /* ESSL 1.00, 4.6.4 */
        report_error(sema->context, range, "'%s' cannot be made 'invariant': it follows 'gl_Position'", name);
    else if ((member ? member->is_used : variable->is_used) && !is_in_other_source(sema, variable->range))
        report_error(sema->context, range, "'%s' is made 'invariant' after its first use: move this line up", name);
    else
        (member ? &member->qualifiers : &variable->qualifiers)->words |= QUALIFIER_BIT(invariant);
}

/* '#pragma STDGL invariant(all)'. */
void apply_invariant_pragma(Unit *unit)
{
    if (!unit->program.pragmas.invariant_all)
        return;
    if (unit->context->stage == STAGE_FRAGMENT && is_es(unit->context) && unit->context->version >= 300)
        report_pedantic(unit->context, unit->program.end, "in GLSL ES a fragment shader cannot have 'invariant(all)'");
    FOR_EACH(entry, &unit->stage.interface) {
        Structure *block = block_of((*entry)->type);
        if (is_output(*entry))
            (block ? &block->qualifiers : &(*entry)->qualifiers)->words |= QUALIFIER_BIT(invariant);
    }
}
