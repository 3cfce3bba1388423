#include "sema/declarations/agreement.h"

#include "sema/program/memory_layout.h"
#include "sema/resources/storage.h"

/* One of the two declarations: a variable, a block or a member. */
typedef struct {
    Range range;
    const Type *type;
    const Qualifiers *qualifiers;
    bool is_runtime_sized; /* the application gives it its length */
} Side;

typedef struct {
    Context *context;
    Pairing pairing;
    const char *name;
    Side earlier, later;
    bool is_placed_alike; /* both are members at the same offset, whichever qualifiers put them there */
} Pair;

#define PHRASE(...) arena_format(pair->context->arena, __VA_ARGS__)

bool report_difference(Context *context, const char *name, Range range, const char *here, Range other,
                       const char *there)
{
    report_link_error(context, range, "'%s' %s here, but %s in '%s'", name, here, there,
                      position_at(context->arena, &context->sources, other.begin).path);
    report_note(context, other, "the other declaration is here");
    return false;
}

static bool differ(const Pair *pair, const char *here, const char *there)
{
    return report_difference(pair->context, pair->name, pair->later.range, here, pair->earlier.range, there);
}

static bool differ_in_type(const Pair *pair)
{
    return differ(pair, PHRASE("is '%s'", type_name(pair->context, pair->later.type)),
                  PHRASE("'%s'", type_name(pair->context, pair->earlier.type)));
}

/* Qualifiers */

/* Interpolation is matched by location, in link/interfaces.c. */
static QualifierSet compared_words(const Pair *pair)
{
    if (pair->pairing == AS_OUTPUT_AND_INPUT)
        return 0;
    QualifierSet words = qualifiers_of_group(GROUP_MEMORY) | interpolation_qualifiers() | QUALIFIER_BIT(const);
    /* A fragment input that cannot be interpolated has been made 'flat', whether or not it said so. */
    bool is_float =
        !(pair->later.type->contains & ((1u << SCALAR_COUNT) - 1) & ~(1u << SCALAR_FLOAT | 1u << SCALAR_FLOAT16));
    return words & ~(is_float ? QUALIFIER_BIT(smooth) : qualifiers_of_group(GROUP_INTERPOLATION));
}

static bool agree_on_words(const Pair *pair)
{
    QualifierSet words = pair->later.qualifiers->words;
    QualifierSet different = (pair->earlier.qualifiers->words ^ words) & compared_words(pair);
    if (!different)
        return true;
    const char *word = qualifier_name(first_qualifier(different));
    bool is_here = words >> first_qualifier(different) & 1;
    return differ(pair, PHRASE("is %s'%s'", is_here ? "" : "not ", word), is_here ? "not" : "it is");
}

static const char *spell(const Pair *pair, const LayoutSetting *setting)
{
    return setting->row->takes_value ? PHRASE("'%s = %u'", setting_name(setting), setting->value)
                                     : PHRASE("'%s'", setting_name(setting));
}

static bool is_binding_or_location(LayoutName group)
{
    return group == LAYOUT_binding || group == LAYOUT_set || group == LAYOUT_location;
}

/* Whether one of the two declarations may omit this setting. GLSL 4.60, 4.4.3 and 4.4.5 allow that for a binding, set
 * or location. The earlier declaration of an output also holds the default stream and buffer that it inherited. */
static bool may_be_on_one_side(const Pair *pair, LayoutName group, bool is_earlier)
{
    return is_binding_or_location(group) || (is_earlier && (group == LAYOUT_stream || group == LAYOUT_xfb_buffer)) ||
           (group == LAYOUT_offset && has_trait(pair->later.type, TRAIT_counter));
}

static bool agree_on_group(const Pair *pair, LayoutName group)
{
    const LayoutSetting *earlier = find_layout(pair->earlier.qualifiers->layout, group);
    const LayoutSetting *later = find_layout(pair->later.qualifiers->layout, group);
    if (group == LAYOUT_packing || group == LAYOUT_matrix_order) /* agree_on_members compares their effect */
        return true;
    if ((!earlier && !later) || (pair->is_placed_alike && (group == LAYOUT_offset || group == LAYOUT_align)))
        return true;
    if (earlier && later ? earlier->row->name == later->row->name && earlier->value == later->value
                         : may_be_on_one_side(pair, group, earlier))
        return true;
    if (!later)
        return differ(pair, PHRASE("lacks %s", spell(pair, earlier)), "has it");
    return differ(pair, PHRASE("has %s", spell(pair, later)), earlier ? spell(pair, earlier) : "not");
}

static bool agree_on_layout(const Pair *pair)
{
    const LayoutSetting *lists[] = {pair->later.qualifiers->layout, pair->earlier.qualifiers->layout};
    for (size_t i = 0; i < COUNT_OF(lists) && pair->pairing != AS_OUTPUT_AND_INPUT; i++)
        for (const LayoutSetting *setting = lists[i]; setting; setting = setting->next)
            if (!agree_on_group(pair, setting->row->group))
                return false;
    return true;
}

/* Types */

static bool give_length(const Pair *pair, const Type *unsized, const Type *sized, bool is_later)
{
    if (unsized->used_length > sized->length) {
        const char *index = PHRASE("is indexed with %u", unsized->used_length - 1);
        const char *size = PHRASE("has a size of %u", sized->length);
        return differ(pair, is_later ? index : size, is_later ? size : index);
    }
    if (pair->pairing != IN_ONE_STAGE && (is_later ? pair->later : pair->earlier).is_runtime_sized)
        return true;
    set_array_length(unsized, sized->length);
    if (pair->pairing == IN_ONE_STAGE) /* another stage has specialization constants of its own */
        unsized->open->specialized_length = sized->specialized_length;
    return true;
}

/* GLSL 4.60, 4.1.9. */
static bool agree_on_length(const Pair *pair, const Type *earlier, const Type *later)
{
    if (earlier->length && later->length)
        return (earlier->length == later->length &&
                (pair->pairing != IN_ONE_STAGE ||
                 is_same_specialization(earlier->specialized_length, later->specialized_length))) ||
               differ_in_type(pair);
    if (earlier->length || later->length)
        return earlier->length ? give_length(pair, later, earlier, true) : give_length(pair, earlier, later, false);
    uint32_t used = earlier->used_length > later->used_length ? earlier->used_length : later->used_length;
    earlier->open->used_length = later->open->used_length = used;
    return true;
}

static bool agree(const Pair *pair);

static Side member_side(const Structure *structure, const Member *member)
{
    bool is_open_ended = structure->has_runtime_array || (structure->qualifiers.storage == QUALIFIER_buffer &&
                                                          !find_storage_layout(&structure->qualifiers));
    return (Side){member->range, member->type, &member->qualifiers,
                  is_open_ended && member == &LAST(&structure->members)};
}

static uint64_t member_offset(const Pair *pair, const Structure *block, uint32_t index)
{
    return lay_out_struct(pair->context->arena, (Structure *)block, block_rule(block))->offsets[index];
}

/* GLSL 4.60, 4.3.9 requires the same layout qualifiers on both members, but glslang only the same resulting offset. */
static bool is_placed_alike(const Pair *pair, const Structure *earlier, const Structure *later, uint32_t index)
{
    if (pair->context->options.pedantic || pair->context->error_count || !block_rule(later).packing ||
        (!earlier->members.items[index].qualifiers.layout && !later->members.items[index].qualifiers.layout))
        return false;
    return member_offset(pair, earlier, index) == member_offset(pair, later, index);
}

static bool agree_on_member(const Pair *pair, const Structure *earlier, const Structure *later, uint32_t index)
{
    const Member *a = &earlier->members.items[index], *b = &later->members.items[index];
    if (a->name != b->name)
        return report_difference(pair->context, pair->name, b->range, PHRASE("has the member '%s'", b->name->text),
                                 a->range, PHRASE("'%s' in its place", a->name->text));
    Pair members = {pair->context,           pair->pairing,         b->name->text,
                    member_side(earlier, a), member_side(later, b), is_placed_alike(pair, earlier, later, index)};
    bool is_row_major = member_rule(b, block_rule(later)).row_major;
    if (b->type->contains & CONTAINS_MATRIX && member_rule(a, block_rule(earlier)).row_major != is_row_major)
        return differ(&members, is_row_major ? "is 'row_major'" : "is 'column_major'",
                      is_row_major ? "'column_major'" : "'row_major'");
    return agree(&members);
}

/* GLSL 4.60, 4.4.5: to a driver, a block that names no packing is 'shared'. */
static const char *packing_name(const Context *context, const Structure *structure)
{
    static const char packings[][8] = {
        [PACKING_STD140] = "std140", [PACKING_STD430] = "std430", [PACKING_SCALAR] = "scalar"};
    Packing packing = block_rule(structure).packing;
    if (!packing || !context->options.without_spirv)
        return packings[packing];
    const LayoutSetting *written = find_layout(structure->qualifiers.layout, LAYOUT_packing);
    return written ? setting_name(written) : "shared";
}

static bool agree_on_members(const Pair *pair, const Structure *earlier, const Structure *later)
{
    if (earlier->name != later->name || earlier->is_block != later->is_block)
        return differ_in_type(pair);
    const char *packing = packing_name(pair->context, later), *other = packing_name(pair->context, earlier);
    if (strcmp(packing, other) != 0)
        return differ(pair, PHRASE("is '%s'", packing), PHRASE("'%s'", other));
    for (uint32_t i = 0; i < earlier->members.count && i < later->members.count; i++)
        if (!agree_on_member(pair, earlier, later, i))
            return false;
    return earlier->members.count == later->members.count ||
           differ(pair, PHRASE("has %u member%s", later->members.count, later->members.count == 1 ? "" : "s"),
                  PHRASE("%u", earlier->members.count));
}

static bool agree_on_type(const Pair *pair)
{
    const Type *earlier = pair->earlier.type, *later = pair->later.type;
    for (; earlier->kind == TYPE_ARRAY && later->kind == TYPE_ARRAY; earlier = earlier->element, later = later->element)
        if (!agree_on_length(pair, earlier, later))
            return false;
    if (earlier == later || earlier->kind == TYPE_ERROR || later->kind == TYPE_ERROR)
        return true;
    if (earlier->kind == TYPE_STRUCT && later->kind == TYPE_STRUCT)
        return agree_on_members(pair, earlier->structure, later->structure);
    /* Each stage makes its own references and generic types. */
    return (pair->pairing != IN_ONE_STAGE && earlier->kind == later->kind &&
            strcmp(type_name(pair->context, earlier), type_name(pair->context, later)) == 0) ||
           differ_in_type(pair);
}

static bool agree(const Pair *pair)
{
    return agree_on_type(pair) && agree_on_words(pair) && agree_on_layout(pair);
}

/* Whole declarations */

/* GLSL 4.60, 4.3: where several declarations have an initializer, all are constant and equal. */
static bool agree_on_initializer(const Pair *pair, const Expression *earlier, const Expression *later)
{
    if (!earlier || !later || earlier->type->kind == TYPE_ERROR || later->type->kind == TYPE_ERROR ||
        (earlier->kind == EXPRESSION_ZERO && later->kind == EXPRESSION_ZERO))
        return true;
    if (!earlier->constness || !later->constness)
        return differ(pair, "has an initializer", "also one, and they are not both constant,");
    bool are_constant = earlier->constness == CONSTNESS_CONSTANT && later->constness == CONSTNESS_CONSTANT;
    return (are_constant ? are_equal_constants(pair->context->arena, earlier->constant, later->constant)
                         : is_same_specialization(earlier, later)) ||
           differ(pair, "has one value", "another");
}

static const char *describe_storage(const Pair *pair, Qualifier storage)
{
    return storage ? PHRASE("'%s'", qualifier_name(storage)) : "a plain global";
}

static Side variable_side(const Variable *variable)
{
    return (Side){variable->range, variable->type, &variable->qualifiers, variable->is_runtime_sized};
}

bool check_agreement(Context *context, Pairing pairing, const Variable *earlier, const Variable *later)
{
    const Pair *pair = &(Pair){context, pairing, interface_name(later), variable_side(earlier), variable_side(later)};
    Qualifier storage = later->qualifiers.storage;
    if (pairing != AS_OUTPUT_AND_INPUT && earlier->qualifiers.storage != storage)
        return differ(pair, PHRASE("is %s", describe_storage(pair, storage)),
                      describe_storage(pair, earlier->qualifiers.storage));
    /* GLSL 4.60, 4.3.9: the members of a uniform block or buffer are global names in all sources or in none. */
    if (context->options.pedantic && !earlier->name != !later->name && block_of(later->type) &&
        (storage == QUALIFIER_uniform || storage == QUALIFIER_buffer))
        return differ(pair, later->name ? "has an instance name" : "has no instance name",
                      later->name ? "none" : "one");
    return agree(pair) && agree_on_initializer(pair, earlier->initializer, later->initializer);
}

bool check_type_agreement(Context *context, const char *name, const Type *earlier, Range earlier_range,
                          const Type *later, Range later_range)
{
    return agree_on_type(&(Pair){context, AS_OUTPUT_AND_INPUT, name, {earlier_range, earlier}, {later_range, later}});
}
