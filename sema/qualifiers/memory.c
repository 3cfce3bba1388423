#include "sema/qualifiers/memory.h"

#include "sema/program/access.h"

#define VISIBILITY_QUALIFIERS (QUALIFIERS_coherent | QUALIFIER_BIT(nonprivate))
/* The qualifiers that pass from a reference's holder to the memory it points to. The rest apply only to the holder. */
#define REFERENT_QUALIFIERS (VISIBILITY_QUALIFIERS | QUALIFIER_BIT(volatile) | QUALIFIER_BIT(nontemporal))

static bool is_reference(const Expression *expression)
{
    return without_arrays(expression->type)->kind == TYPE_REFERENCE;
}

/* The operand from which this reference is copied or computed; NULL if there is none. */
static const Expression *source_of_reference(const Expression *reference)
{
    switch (reference->kind) {
    case EXPRESSION_SEQUENCE:
        return reference->operands[1];
    case EXPRESSION_BINARY:
        return reference->operands[!is_reference(reference->operands[0])];
    case EXPRESSION_INDEX:
    case EXPRESSION_NONUNIFORM:
    case EXPRESSION_CONVERT:
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POST_ASSIGN:
        return is_reference(reference->operands[0]) ? reference->operands[0] : NULL;
    default:
        return NULL;
    }
}

/* The qualifiers of a reference's holder. With `is_inherited`, also those of the block or reference
 * around the holder. */
static QualifierSet holder_qualifiers(const Expression *reference, bool is_inherited)
{
    for (const Expression *source; (source = source_of_reference(reference));)
        reference = source;
    if (reference->kind == EXPRESSION_CONDITIONAL)
        return holder_qualifiers(reference->operands[1], is_inherited) |
               holder_qualifiers(reference->operands[2], is_inherited);
    if (reference->kind == EXPRESSION_CALL)
        return reference->function->result_qualifiers.words;
    return reference->kind == EXPRESSION_MEMBER && !is_inherited ? member_of(reference)->qualifiers.words
                                                                 : access_qualifiers(reference);
}

QualifierSet referent_qualifiers(const Expression *reference)
{
    return reference->type->element->structure->qualifiers.words |
           (holder_qualifiers(reference, true) & REFERENT_QUALIFIERS);
}

void need_vulkan_memory_model(Sema *sema, Range cause)
{
    if (!sema->program->vulkan_memory_model_cause.begin)
        sema->program->vulkan_memory_model_cause = cause;
}

/* In the GLSL450 memory model, coherence is a decoration of the block type, and so is shared by all references to it.
 * Making just one reference coherent needs the Vulkan memory model. */
void note_dereference(Sema *sema, const Expression *reference)
{
    QualifierSet own = holder_qualifiers(reference, false),
                 of_block = reference->type->element->structure->qualifiers.words;
    if (own & VISIBILITY_QUALIFIERS && !(of_block & QUALIFIERS_coherent))
        need_vulkan_memory_model(sema, reference->range);
}

void note_qualifier_violation(const Expression *access, Qualifier qualifier)
{
    for (; is_access(access) || access->kind == EXPRESSION_NONUNIFORM; access = access->operands[0]) {
        if (access->kind != EXPRESSION_MEMBER)
            continue;
        Member *member = &access->operands[0]->type->structure->members.items[access->member];
        *(qualifier == QUALIFIER_readonly ? &member->is_written : &member->is_read) = true;
    }
}

/* A parameter may add qualifiers to its argument, but drop only 'restrict'. */
static void check_dropped(Sema *sema, const Variable *parameter, const Expression *argument)
{
    QualifierSet given =
        is_reference(argument) ? holder_qualifiers(argument, false) & REFERENT_QUALIFIERS : access_qualifiers(argument);
    QualifierSet dropped =
        given & qualifiers_of_group(GROUP_MEMORY) & ~QUALIFIER_BIT(restrict) & ~parameter->qualifiers.words;
    if (!dropped)
        return;
    report_error(sema->context, argument->range, "this argument is '%s', so its parameter must be too",
                 qualifier_name(first_qualifier(dropped)));
    report_note(sema->context, parameter->range, "the parameter is declared here");
}

void pass_memory_qualifiers(Sema *sema, Variable *parameter, const Expression *argument)
{
    const Expression *root = storage_root(argument);
    check_dropped(sema, parameter, argument);
    if (root->kind != EXPRESSION_VARIABLE || is_reference(argument))
        return;
    ImageArgument passed = {parameter->arguments, root->variable};
    parameter->arguments = arena_copy(sema->arena, &passed, sizeof passed);
}

/* In the GLSL450 model only an image's own variable can say that it is coherent or volatile. It therefore takes those
 * qualifiers from every parameter that it reaches. */
static void qualify_image_arguments(Unit *unit, Variable *parameter)
{
    VariableList pending = {0};
    for (const Variable *callee = parameter; callee; callee = pending.count ? pending.items[--pending.count] : NULL) {
        QualifierSet added = callee->qualifiers.words & (QUALIFIERS_coherent | QUALIFIER_BIT(volatile));
        for (const ImageArgument *argument = callee->arguments; added && argument; argument = argument->next)
            if (added & ~argument->variable->qualifiers.words) {
                argument->variable->qualifiers.words |= added;
                PUSH(unit->arena, &pending, argument->variable);
            }
    }
}

void finish_memory_qualifiers(Unit *unit)
{
    Program *program = &unit->program;
    if (has_vulkan_memory_model(program)) {
        Range cause = program->vulkan_memory_model_cause;
        require_available(unit->context, FEATURE_vulkan_memory_model,
                          cause.begin ? cause : program->pragmas.vulkan_memory_model, "the Vulkan memory model%s",
                          cause.begin ? ", which this calls for," : "");
        return;
    }
    FOR_EACH(function, &program->functions)
        for (uint32_t i = 0; i < (*function)->parameter_count; i++)
            qualify_image_arguments(unit, (*function)->locals.items[i]);
}
