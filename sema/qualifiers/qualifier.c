/* Qualifiers are handled in two steps. analyze_qualifiers turns the written words into a Qualifiers, and checks what
 * holds for any declaration: availability, order, repetition and conflicts. The code for each kind of declaration then
 * calls restrict_qualifiers with the set that it allows. For example,
 *
 *     layout(location = 1) flat in highp int id;
 *
 * gives the storage `in`, high precision, a set of words with `flat` in it, and a layout list of one setting. 'flat
 * smooth' fails in the first step, and 'flat' on a local variable in the second. */
#include "sema/qualifiers/qualifier.h"

#include "sema/analyzer/rules.h"
#include "sema/qualifiers/layout.h"

/* GLSL 4.60, 4.12. */
static bool do_conflict(Qualifier a, Qualifier b)
{
    QualifierGroup group = qualifier_rows[a].group;
    if (a == b)
        return group != GROUP_MEMORY && !(QUALIFIERS_repeatable & qualifier_bit(a));
    /* GL_NV_mesh_shader, 4.5: 'centroid' and 'sample' may be combined with a per-primitive qualifier. */
    if ((qualifier_rows[a].traits ^ qualifier_rows[b].traits) & TRAIT_per_primitive)
        return false;
    return (group == qualifier_rows[b].group && group <= GROUP_AUXILIARY) ||
           qualifier_rows[a].traits & qualifier_rows[b].traits & TRAIT_coherent;
}

/* One of the qualifiers that cannot go with this one, or QUALIFIER_NONE. */
static Qualifier find_conflict(const Qualifiers *qualifiers, Qualifier qualifier)
{
    if (storage_bit(qualifier))
        return qualifiers->storage;
    for (QualifierSet set = qualifiers->words; set; set &= set - 1)
        if (do_conflict(first_qualifier(set), qualifier))
            return first_qualifier(set);
    return QUALIFIER_NONE;
}

QualifierSet stage_qualifiers(void)
{
    return interpolation_qualifiers() | QUALIFIER_BIT(invariant) | QUALIFIERS_per_view;
}

const AstQualifier *find_qualifier_syntax(const Qualifiers *qualifiers, Qualifier written)
{
    const AstQualifier *syntax = qualifiers->syntax;
    while (syntax && (syntax->settings || syntax->word.keyword->payload != written))
        syntax = syntax->next;
    return syntax;
}

/* GL_EXT_gpu_shader4, 4.3: a fragment shader has 'out' variables, which may also be written 'varying out'. */
static bool is_varying_output(const Sema *sema, const Qualifiers *qualifiers, AstWord word)
{
    return word.keyword->payload == QUALIFIER_out && sema->context->stage == STAGE_FRAGMENT &&
           has_feature(sema, FEATURE_varying_modifiers, word.range) &&
           (!qualifiers->storage ||
            (qualifiers->storage == QUALIFIER_in && find_qualifier_syntax(qualifiers, QUALIFIER_varying)));
}

/* GL_EXT_shader_framebuffer_fetch, 4.3.6: a global 'inout' variable is an output that starts with a value. */
static void make_fetched_output(Sema *sema, Qualifiers *qualifiers)
{
    Range range = find_qualifier_syntax(qualifiers, QUALIFIER_inout)->word.range;
    if (!require_available(sema->context, FEATURE_inout_outputs, range, "a global 'inout' variable") &&
        sema->context->options.client == CLIENT_VULKAN)
        report_note(sema->context, NO_RANGE, "declare it 'out', and read the earlier colour from a 'subpassInput'");
    qualifiers->storage = QUALIFIER_out;
}

/* What the word stands for: 'attribute' and 'varying' are older spellings. QUALIFIER_NONE after an error. */
static Qualifier meaning_of(Sema *sema, AstWord word)
{
    Context *context = sema->context;
    Qualifier qualifier = word.keyword->payload;
    bool is_vertex = context->stage == STAGE_VERTEX;
    if (!require_available(context, word.keyword->availability, word.range, "'%s'", word.name->text))
        return qualifier_rows[qualifier].group == GROUP_STORAGE ? qualifier : QUALIFIER_NONE;
    if (qualifier == QUALIFIER_subroutine && !context->options.without_spirv) {
        report_error(context, word.range, "subroutines are not available in SPIR-V");
        report_label(context, "choose the function with a 'switch' on a uniform or a specialization constant");
        return QUALIFIER_NONE;
    }
    if (qualifier != QUALIFIER_attribute && qualifier != QUALIFIER_varying)
        return qualifier;
    Qualifier modern = qualifier == QUALIFIER_varying && is_vertex ? QUALIFIER_out : QUALIFIER_in;
    if (!has_feature(sema, FEATURE_legacy_storage, word.range))
        report_error(context, word.range, "'%s' was removed in GLSL 4.20: write '%s'", word.name->text,
                     qualifier_name(modern));
    else if (!is_vertex && context->stage != STAGE_FRAGMENT && context->options.pedantic)
        report_error(context, word.range, "only vertex and fragment shaders have '%s': write 'in' or 'out'",
                     word.name->text);
    return modern;
}

static bool is_ignored_precision(const Context *context, Qualifier qualifier)
{
    return qualifier_rows[qualifier].group == GROUP_PRECISION && is_available(context, FEATURE_idle_precision, 0);
}

/* glslc allows, and ignores, an interpolation qualifier on a per-vertex input, so only -pedantic rejects that. */
static Reporter *conflict_reporter(Qualifier a, Qualifier b)
{
    return (qualifier_rows[a].traits ^ qualifier_rows[b].traits) & TRAIT_per_vertex ? report_pedantic : report_error;
}

static void add_word(Sema *sema, Qualifiers *qualifiers, AstWord word, Site site)
{
    if (is_varying_output(sema, qualifiers, word)) {
        qualifiers->storage = QUALIFIER_out;
        return;
    }
    Qualifier qualifier = meaning_of(sema, word), conflict = find_conflict(qualifiers, qualifier);
    if (!qualifier || is_ignored_precision(sema->context, qualifier))
        return;
    bool is_direction = word.keyword->payload == QUALIFIER_in || word.keyword->payload == QUALIFIER_out;
    if (is_direction && site != SITE_OTHER && !has_feature(sema, FEATURE_stage_storage, word.range) &&
        !has_feature(sema, FEATURE_layouts, word.range) &&
        !require_available(sema->context, FEATURE_stage_storage, word.range, "'%s' outside a list of parameters",
                           word.name->text))
        report_note(sema->context, NO_RANGE, "this version has 'attribute' and 'varying'");
    if (qualifier != word.keyword->payload && site & (SITE_OTHER | SITE_BLOCK | SITE_MEMBER))
        report_pedantic(sema->context, word.range, "'%s' is only for global variables", word.name->text);
    if (qualifier != word.keyword->payload && qualifiers->words & qualifiers_of_group(GROUP_INTERPOLATION) &&
        has_feature(sema, FEATURE_stage_storage, word.range) &&
        !has_feature(sema, FEATURE_varying_modifiers, word.range))
        report_pedantic(sema->context, word.range, "'%s' takes no interpolation qualifier: write '%s'", word.name->text,
                        qualifier_name(qualifier));
    /* GLSL 4.60, 6.1.1: 'in out' on a parameter is 'inout'. */
    if (site == SITE_OTHER && ((conflict == QUALIFIER_in && qualifier == QUALIFIER_out) ||
                               (conflict == QUALIFIER_out && qualifier == QUALIFIER_in))) {
        qualifiers->storage = QUALIFIER_inout;
    } else if (conflict == qualifier) {
        report_error(sema->context, word.range, "'%s' is written twice", word.name->text);
    } else if (!conflict ||
               !conflict_reporter(conflict, qualifier)(sema->context, word.range, "'%s' cannot be combined with '%s'",
                                                       word.name->text, qualifier_name(conflict))) {
        qualifiers->words |= qualifier_bit(qualifier);
        use_declares(sema, qualifier_rows[qualifier].declares);
        sema->program->uses_nonuniform |= qualifier == QUALIFIER_nonuniformEXT;
        if (qualifier_rows[qualifier].group == GROUP_STORAGE)
            qualifiers->storage = qualifier;
        else if (qualifier_rows[qualifier].group == GROUP_PRECISION)
            qualifiers->precision = qualifier == QUALIFIER_lowp      ? PRECISION_LOW
                                    : qualifier == QUALIFIER_mediump ? PRECISION_MEDIUM
                                                                     : PRECISION_HIGH;
    }
}

/* The qualifier's position in the order that GLSL 4.10, 4.7 requires, or 0 if it may stand anywhere. */
static uint32_t rank_of(Qualifier qualifier)
{
    static const uint8_t group_ranks[GROUP_OTHER + 1] = {
        [GROUP_INTERPOLATION] = 3, [GROUP_AUXILIARY] = 4, [GROUP_STORAGE] = 6, [GROUP_PRECISION] = 7};
    static const uint8_t word_ranks[QUALIFIER_COUNT] = {
        [QUALIFIER_precise] = 1, [QUALIFIER_invariant] = 2, [QUALIFIER_const] = 5};
    return word_ranks[qualifier] + group_ranks[qualifier_rows[qualifier].group];
}

/* GL_EXT_gpu_shader4, 4.3.6. */
static bool is_either_order(const Sema *sema, const AstWord *first, const AstWord *second)
{
    return first->keyword->payload == QUALIFIER_centroid && second->keyword->payload == QUALIFIER_noperspective &&
           has_feature(sema, FEATURE_varying_modifiers, second->range);
}

static void check_order(Sema *sema, const AstQualifier *syntax)
{
    for (const AstWord *previous = NULL; syntax; syntax = syntax->next) {
        const AstWord *word = &syntax->word;
        uint32_t rank = syntax->settings || is_ignored_precision(sema->context, word->keyword->payload)
                            ? 0
                            : rank_of(word->keyword->payload);
        if (rank && previous && rank < rank_of(previous->keyword->payload) && !is_either_order(sema, previous, word)) {
            if (!require_available(sema->context, FEATURE_any_qualifier_order, word->range, "'%s' after '%s'",
                                   word->name->text, previous->name->text))
                report_note(sema->context, NO_RANGE, "or write '%s' before '%s'", word->name->text,
                            previous->name->text);
            return;
        }
        previous = rank ? word : previous;
    }
}

/* GLSL 4.10, 4.3 and 4.3.8: at most one 'layout', before the storage qualifier, and not on 'attribute' or 'varying'. */
static void check_layout_position(Sema *sema, const AstQualifier *syntax)
{
    const AstWord *earlier = NULL;
    bool has_layout = false;
    for (; syntax; syntax = syntax->next) {
        const AstWord *word = &syntax->word;
        Qualifier qualifier = syntax->settings ? QUALIFIER_NONE : word->keyword->payload;
        if (syntax->settings && earlier)
            require_available(sema->context, FEATURE_several_layouts, word->range, "'layout' after '%s'",
                              earlier->name->text);
        if (has_layout && (qualifier == QUALIFIER_attribute || qualifier == QUALIFIER_varying) &&
            !has_feature(sema, FEATURE_stage_storage, word->range))
            report_pedantic(sema->context, word->range, "'%s' takes no 'layout': write 'in' or 'out'",
                            word->name->text);
        has_layout |= syntax->settings != NULL;
        earlier = syntax->settings || storage_bit(qualifier) ? word : earlier;
    }
}

static bool declares_reference(const AstQualifier *syntax)
{
    for (; syntax; syntax = syntax->next)
        for (const AstSetting *setting = syntax->settings; setting; setting = setting->next)
            if (layout_rows[setting->word.name->word->layout].name == LAYOUT_buffer_reference)
                return true;
    return false;
}

Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage)
{
    Qualifiers qualifiers = {.syntax = syntax};
    for (const AstQualifier *qualifier = syntax; qualifier; qualifier = qualifier->next) {
        if (!qualifier->settings)
            add_word(sema, &qualifiers, qualifier->word, site);
        if (!qualifier->arguments && qualifier->word.keyword->kind == KEYWORD_QUALIFIER_WITH_ARGUMENTS &&
            qualifier->word.keyword->payload != QUALIFIER_subroutine) {
            report_error(sema->context, qualifier->word.range, "'%s' needs arguments in parentheses",
                         qualifier->word.name->text);
            qualifiers.words &= ~qualifier_bit(qualifier->word.keyword->payload);
            qualifiers.storage =
                qualifiers.storage == qualifier->word.keyword->payload ? QUALIFIER_NONE : qualifiers.storage;
        }
        if (qualifier->arguments)
            qualifier_rules(qualifier_rows[qualifier->word.keyword->payload].rules)
                ->read_arguments(sema, &qualifiers, qualifier->word, qualifier->arguments);
    }
    if (qualifiers.storage == QUALIFIER_inout && site & SITE_VARIABLE && sema->context->stage == STAGE_FRAGMENT &&
        at_global_scope(sema))
        make_fetched_output(sema, &qualifiers);
    check_order(sema, syntax);
    if (sema->context->options.pedantic)
        check_layout_position(sema, syntax);
    /* A buffer reference's block is only a type, so most layouts have no variable to apply to. */
    if (site & SITE_BLOCK && qualifiers.storage == QUALIFIER_buffer && declares_reference(syntax))
        site |= SITE_INERT;
    /* What a layout name means may depend on the storage, which may be written after it. */
    uint32_t earlier_errors = sema->context->error_count;
    for (const AstQualifier *qualifier = syntax; qualifier; qualifier = qualifier->next)
        for (const AstSetting *setting = qualifier->settings; setting; setting = setting->next)
            analyze_setting(sema, &qualifiers, setting, outer_storage ? outer_storage : qualifiers.storage, site);
    qualifiers.has_faulty_layout = sema->context->error_count != earlier_errors;
    return qualifiers;
}

static void remove_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet unwanted, Reporter *report,
                              const char *what)
{
    for (const AstQualifier *syntax = qualifiers->syntax; syntax && qualifiers->words & unwanted;
         syntax = syntax->next) {
        QualifierSet bit = qualifier_bit(syntax->word.keyword->payload);
        if (syntax->settings || !(bit & qualifiers->words & unwanted))
            continue;
        if (!report(sema->context, syntax->word.range, "'%s' is not allowed on %s", syntax->word.name->text, what))
            report_advice(sema->context, WARNING_IGNORED_QUALIFIERS, syntax->word.range, "'%s' has no effect on %s",
                          syntax->word.name->text, what);
        qualifiers->words &= ~bit;
        if (bit & qualifiers_of_group(GROUP_PRECISION))
            qualifiers->precision = PRECISION_NONE;
    }
}

void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what)
{
    if (!(qualifiers->words & ~allowed))
        return;
    bool is_stage_storage = qualifiers->storage == QUALIFIER_in || qualifiers->storage == QUALIFIER_out;
    /* Outside inputs and outputs, glslc ignores the per-primitive qualifiers, and 'smooth' at global scope. */
    QualifierSet ignored = is_stage_storage || !at_global_scope(sema) ? 0 : QUALIFIER_BIT(smooth);
    ignore_qualifiers(sema, qualifiers, ~allowed & (ignored | QUALIFIERS_per_primitive), what);
    if (!is_stage_storage && !(allowed & interpolation_qualifiers()))
        remove_qualifiers(sema, qualifiers, interpolation_qualifiers(), report_error,
                          arena_join(sema->arena, what, ": it is for inputs and outputs", ""));
    remove_qualifiers(sema, qualifiers, ~allowed, report_error, what);
}

void ignore_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet ignored, const char *what)
{
    remove_qualifiers(sema, qualifiers, ignored, report_pedantic, what);
}

void warn_of_unused_qualifiers(Sema *sema, const Qualifiers *qualifiers, Range range)
{
    if (report_advice(sema->context, WARNING_IGNORED_QUALIFIERS, range, "these qualifiers declare nothing"))
        report_label(sema->context, qualifiers->precision && !qualifiers->storage
                                        ? "to set a default, begin with 'precision'"
                                        : "is a variable's name missing?");
}

static void restrict_storage(Sema *sema, Qualifiers *qualifiers, StorageSet allowed, const char *what)
{
    if (!qualifiers->storage || allowed & storage_bit(qualifiers->storage))
        return;
    const AstQualifier *syntax = qualifiers->syntax;
    while (syntax->settings || !storage_bit(syntax->word.keyword->payload))
        syntax = syntax->next;
    report_error(sema->context, syntax->word.range, "'%s' is not allowed on %s", syntax->word.name->text, what);
    qualifiers->storage = QUALIFIER_NONE;
}

void restrict_to(Sema *sema, Qualifiers *qualifiers, StorageSet storages, QualifierSet others, const char *what)
{
    restrict_qualifiers(sema, qualifiers, others, what);
    restrict_storage(sema, qualifiers, storages, what);
}
