#include "sema/qualifiers/default_precision.h"

#include "sema/analyzer/recursion.h"
#include "sema/program/precision.h"
#include "sema/qualifiers/qualifier.h"

/* The list has one entry for each type. It is copied, not changed, because the enclosing scopes share it. */
static void set_default(Sema *sema, const Type *type, Precision precision)
{
    Scope *scope = &LAST(&sema->scopes);
    DefaultPrecision *list = arena_copy(sema->arena, &(DefaultPrecision){NULL, type, precision}, sizeof *list);
    for (const DefaultPrecision *old = scope->precisions; old; old = old->next)
        if (old->type != type)
            list = arena_copy(sema->arena, &(DefaultPrecision){list, old->type, old->precision}, sizeof *list);
    scope->precisions = list;
}

/* ESSL 3.20, 4.1.7.3. */
static void check_counter_precision(Sema *sema, const Type *type, Precision precision, Range range)
{
    if (is_es(sema->context) && has_trait(type, TRAIT_counter) && precision != PRECISION_HIGH)
        report_error(sema->context, range, "'atomic_uint' can only be 'highp'");
}

void analyze_precision_statement(Sema *sema, const AstDeclaration *syntax)
{
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_OTHER, QUALIFIER_NONE);
    restrict_to(sema, &qualifiers, 0, qualifiers_of_group(GROUP_PRECISION), "a 'precision' statement");
    const Type *type = analyze_type(sema, syntax->type);
    if (precision_type(type) == type) {
        check_counter_precision(sema, type, qualifiers.precision, syntax->type->range);
        set_default(sema, type, qualifiers.precision);
    } else if (type->kind != TYPE_ERROR) {
        report_error(sema->context, syntax->type->range,
                     "a default precision is set for 'float', 'int' or an opaque type, not for '%s'", TYPE_NAME(type));
    }
}

/* ESSL 3.20, 4.7.4. */
static Precision predeclared_precision(const Sema *sema, const Type *type)
{
    bool is_fragment = sema->context->stage == STAGE_FRAGMENT;
    if (!is_es(sema->context))
        return PRECISION_HIGH;
    if (type->kind == TYPE_OPAQUE)
        return type->opcode == SpvOpTypeSampler ? PRECISION_NONE : PRECISION_HIGH;
    if (type->kind == TYPE_SCALAR)
        return !is_fragment ? PRECISION_HIGH : type->scalar == SCALAR_INT ? PRECISION_MEDIUM : PRECISION_NONE;
    ImageTraits image = type->image;
    bool is_plain = image.role <= IMAGE_TEXTURE && type->scalar == SCALAR_FLOAT && !image.arrayed &&
                    !image.multisampled && !image.shadow;
    return is_plain && (image.dimension == SpvDim2D || image.dimension == SpvDimCube) ? PRECISION_LOW : PRECISION_NONE;
}

/* Whether one is a combined sampler and the other its texture, such as 'sampler2D' and 'texture2D'. */
static bool are_sampled_alike(const Type *a, const Type *b)
{
    return a->kind == TYPE_IMAGE && b->kind == TYPE_IMAGE && a->image.role <= IMAGE_TEXTURE &&
           b->image.role <= IMAGE_TEXTURE && a->scalar == b->scalar && a->image.dimension == b->image.dimension &&
           a->image.arrayed == b->image.arrayed && a->image.multisampled == b->image.multisampled &&
           a->image.shadow == b->image.shadow;
}

/* In GLSL ES for Vulkan, glslc lets the default of a combined sampler serve its texture, and the reverse. */
static const DefaultPrecision *find_default(const Sema *sema, const Type *type)
{
    const DefaultPrecision *alike = NULL;
    for (const DefaultPrecision *entry = LAST(&sema->scopes).precisions; entry; entry = entry->next) {
        if (entry->type == type)
            return entry;
        if (is_es(sema->context) && !sema->context->options.without_spirv && are_sampled_alike(entry->type, type))
            alike = entry;
    }
    return alike;
}

void settle_precision(Sema *sema, Qualifiers *qualifiers, const Type *type, Range range)
{
    const Type *key = precision_type(type);
    if (!key && qualifiers->precision && type->kind != TYPE_ERROR) {
        /* glslc accepts a precision on a tensor or cooperative matrix. Ignoring it is safe: full
         * precision is allowed. */
        const Type *element = without_arrays(type);
        bool is_tolerated = element->descriptor == BINDING_TENSOR ||
                            (element->kind == TYPE_CONTAINER && scalar_width(element->scalar) == 32);
        (is_tolerated ? report_pedantic : report_error)(
            sema->context, range, "'%s' cannot have a precision: only 32-bit numbers and opaque types do",
            TYPE_NAME(type));
        qualifiers->precision = PRECISION_NONE;
    }
    if (key && qualifiers->precision)
        check_counter_precision(sema, key, qualifiers->precision, range);
    if (key && !is_es(sema->context) && sema->context->options.client == CLIENT_OPENGL)
        qualifiers->precision = PRECISION_HIGH; /* GLSL 4.60, 4.7: OpenGL ignores precision qualifiers */
    if (!key || qualifiers->precision)
        return;
    const DefaultPrecision *entry = find_default(sema, key);
    qualifiers->precision = entry ? entry->precision : predeclared_precision(sema, key);
    if (!qualifiers->precision && !entry) {
        report_forgivable(sema->context, range, "'%s' has no default precision here", TYPE_NAME(key));
        report_note(sema->context, NO_RANGE, "add 'precision highp %s' before it, or a precision to the declaration",
                    TYPE_NAME(key));
        qualifiers->precision = PRECISION_MEDIUM;
        set_default(sema, key, PRECISION_MEDIUM); /* so that later uses do not repeat the error */
    }
}
