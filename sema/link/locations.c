#include "sema/link/locations.h"

#include "sema/analyzer/limit.h"
#include "sema/interface/arrayed.h"
#include "sema/interface/stage_variable.h"

enum { LOCATION_COUNT = 4095 };

typedef struct {
    Unit *unit;
    Locations *locations;
    const Locations *neighbours[2]; /* of the previous stage and of the next; NULL if not connected */
    const Map *peers;
    VariableList unplaced;
    bool has_wide_slots; /* OpenGL gives a vertex input one location for any vector, however wide */
    uint32_t next_automatic[2];
    uint32_t output_count;
} Locator;

bool feeds_next(const Pipeline *pipeline, uint32_t index)
{
    if (index + 1 >= pipeline->units.count)
        return false;
    Stage from = pipeline->units.items[index]->language.stage, to = pipeline->units.items[index + 1]->language.stage;
    if (from == STAGE_TESS_CONTROL)
        return to == STAGE_TESS_EVALUATION;
    return (from < STAGE_FRAGMENT || from == STAGE_MESH) && to <= STAGE_FRAGMENT;
}

/* The size of a scalar, a vector or one column of a matrix, in 32-bit components. */
static uint32_t component_count(const Type *type)
{
    return type->contains & WIDE_SCALARS ? type->rows * 2u : type->rows;
}

static uint64_t location_count(const Locator *locator, const Type *type)
{
    if (type->scalar_count > LOCATION_COUNT * COMPONENTS)
        return LOCATION_COUNT + 1;
    uint64_t count = 0;
    if (type->kind == TYPE_ARRAY) {
        count = type->length * location_count(locator, type->element);
    } else if (type->kind == TYPE_STRUCT) {
        FOR_EACH(member, &type->structure->members)
            count += location_count(locator, type_per_view(member));
    } else {
        count = type->kind == TYPE_MATRIX ? type->columns : 1;
        count *= component_count(type) > COMPONENTS && !locator->has_wide_slots ? 2 : 1;
    }
    return count > LOCATION_COUNT ? LOCATION_COUNT + 1 : count;
}

static bool is_same_representation(const Type *a, const Type *b)
{
    return is_float(a->scalar) == is_float(b->scalar) && scalar_width(a->scalar) == scalar_width(b->scalar);
}

static bool refuse_sharing(Unit *unit, const Occupant *occupant, const Occupant *earlier, uint32_t location,
                           const char *fault)
{
    report_error(unit->context, occupant->range, "'%s' shares location %u with '%s', %s", occupant->name, location,
                 earlier->name, fault);
    report_note(unit->context, earlier->range, "'%s' is here", earlier->name);
    return false;
}

static LocationSlot *find_slot(Locator *locator, const Occupant *occupant, const Type *type, uint32_t location)
{
    Arena *arena = locator->unit->arena;
    MapKey key = {occupant->space, location};
    LocationSlot *slot = map_find(&locator->locations->slots, key);
    if (slot)
        return slot;
    slot =
        arena_copy(arena, &(LocationSlot){.first = occupant, .type = type, .location = location}, sizeof(LocationSlot));
    map_store(arena, &locator->locations->slots, key, slot);
    if (!occupant->space && locator->neighbours[0])
        PUSH(arena, &locator->locations->inputs, slot);
    return slot;
}

/* Occupants may share a location if they take different components and are alike in all else. */
static bool claim_slot(Locator *locator, const Occupant *occupant, const Type *type, uint32_t location, uint32_t count)
{
    Unit *unit = locator->unit;
    LocationSlot *slot = find_slot(locator, occupant, type, location);
    if (locator->has_wide_slots && !is_es(unit->context)) /* desktop OpenGL also lets vertex inputs alias */
        return true;
    uint32_t end = occupant->takes_whole_locations ? COMPONENTS : occupant->component + count;
    for (uint32_t i = occupant->component; i < end && i < COMPONENTS; i++) {
        if (slot->components[i])
            return refuse_sharing(unit, occupant, slot->components[i], location,
                                  "and overlaps it: give it another location");
        slot->components[i] = occupant;
        slot->types[i] = i < occupant->component + count ? type : NULL;
    }
    if (!is_same_representation(slot->type, type))
        return refuse_sharing(unit, occupant, slot->first, location,
                              "so both must be integers or both floats, of one width");
    return slot->first->interpolation == occupant->interpolation ||
           refuse_sharing(unit, occupant, slot->first, location,
                          "so both must have the same interpolation and auxiliary qualifiers");
}

static bool claim(Locator *locator, const Occupant *occupant, const Type *type, uint32_t *location)
{
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || type->kind == TYPE_MATRIX) {
        for (uint32_t i = 0; i < part_count(type); i++)
            if (!claim(locator, occupant,
                       type->kind == TYPE_STRUCT ? type_per_view(&type->structure->members.items[i])
                                                 : part_type(type, i),
                       location))
                return false;
        return true;
    }
    if (!is_numeric(type)) /* its declaration already has an error */
        return false;
    uint32_t count = component_count(type);
    return claim_slot(locator, occupant, type, (*location)++, count) &&
           (location_count(locator, type) == 1 ||
            claim_slot(locator, occupant, type, (*location)++, count - COMPONENTS));
}

static bool is_indivisible(const Type *type)
{
    return without_arrays(type)->kind == TYPE_MATRIX || without_arrays(type)->kind == TYPE_STRUCT;
}

static bool check_component(Unit *unit, const LayoutSetting *component, const Type *type)
{
    const Type *element = without_arrays(type);
    if (is_indivisible(type) || component_count(element) > COMPONENTS)
        report_error(unit->context, component->range, "'%s' takes whole locations, so it cannot have a 'component'",
                     type_name(unit->context, type));
    else if (component->value + component_count(element) > COMPONENTS)
        report_error(unit->context, component->range,
                     "'%s' takes %u of a location's 4 components, so it cannot begin at component %u",
                     type_name(unit->context, element), component_count(element), component->value);
    else if (element->contains & WIDE_SCALARS && component->value % 2)
        report_error(unit->context, component->range, "'%s' must begin at component 0 or 2",
                     type_name(unit->context, element));
    else
        return true;
    return false;
}

/* Places a variable, or with `member` one member of its block. Returns the location after it. */
static uint32_t place(Locator *locator, Variable *variable, Member *member, uint32_t location)
{
    Unit *unit = locator->unit;
    const Qualifiers *qualifiers = member ? &member->qualifiers : &variable->qualifiers;
    const Type *type = member ? type_per_view(member) : type_per_vertex(unit->context, variable);
    const LayoutSetting *component = find_layout(qualifiers->layout, LAYOUT_component);
    const LayoutSetting *index = find_layout(qualifiers->layout, LAYOUT_index);
    const LayoutSetting *written = find_layout(qualifiers->layout, LAYOUT_location);
    *(member ? &member->location : &variable->assigned->location) = assignment(location);
    Occupant occupant = {
        .name = member ? member->name->text : stage_variable_name(variable),
        .range = written  ? written->range
                 : member ? member->range
                          : variable->range,
        .variable = variable,
        .interpolation =
            (qualifiers->words | variable->qualifiers.words) & interpolation_qualifiers() & ~QUALIFIER_BIT(smooth),
        .space = is_output(variable) + (index ? index->value : 0),
        .component = component ? component->value : 0,
        .takes_whole_locations = is_indivisible(type),
    };
    uint64_t end = location + location_count(locator, type);
    if (end > LOCATION_COUNT) {
        report_error(unit->context, occupant.range, "'%s' goes past location %d, which is the last", occupant.name,
                     LOCATION_COUNT - 1);
        return 0;
    }
    if (!component || check_component(unit, component, type))
        claim(locator, arena_copy(unit->arena, &occupant, sizeof occupant), type, &location);
    return (uint32_t)end;
}

static const LayoutSetting *first_member_setting(const Structure *block, LayoutName group)
{
    for (uint32_t i = 0; block && i < block->members.count; i++) {
        const LayoutSetting *setting = find_layout(block->members.items[i].qualifiers.layout, group);
        if (setting)
            return setting;
    }
    return NULL;
}

static void report_lone_setting(Unit *unit, const LayoutSetting *setting)
{
    report_error(unit->context, setting->range, "'%s' needs a 'location' beside it", setting_name(setting));
}

/* SPIR-V needs a Location on the block or on every member. So if any member has an explicit one, all are decorated. */
static void place_members(Locator *locator, Variable *variable, Structure *block, const LayoutSetting *of_member)
{
    Unit *unit = locator->unit;
    const LayoutSetting *of_block = find_layout(variable->qualifiers.layout, LAYOUT_location);
    if (type_per_vertex(unit->context, variable)->kind == TYPE_ARRAY) {
        report_error(unit->context, of_member->range,
                     "the members of an array of blocks cannot have a '%s': put 'location' on the block",
                     setting_name(of_member));
        return;
    }
    uint32_t next = of_block ? of_block->value : 0;

    FOR_EACH(member, &block->members) {
        const LayoutSetting *own = find_layout(member->qualifiers.layout, LAYOUT_location);
        if (!own && (member->qualifiers.has_faulty_layout || (!of_block && variable->qualifiers.has_faulty_layout)))
            return;
        if (!own && !of_block) {
            report_error(unit->context, member->range,
                         "'%s' needs a location: give one to the block, or to every member", member->name->text);
            return;
        }
        const LayoutSetting *component = find_layout(member->qualifiers.layout, LAYOUT_component);
        if (!own && component)
            report_lone_setting(unit, component);

        next = place(locator, variable, member, own ? own->value : next);
    }
}

static bool check_attachment(Unit *unit, const Variable *variable, const LayoutSetting *location)
{
    if (unit->context->stage != STAGE_FRAGMENT || !is_output(variable))
        return true;
    uint32_t count = positive_limit(unit->context, "gl_MaxDrawBuffers");
    if (location->value < count)
        return true;
    report_error(unit->context, variable->range,
                 "the location of a fragment output must be below 'gl_MaxDrawBuffers', which is %u", count);
    return false;
}

/* Returns false if the shader gave it no location. */
static bool place_explicitly(Locator *locator, Variable *variable)
{
    Structure *block = block_of(variable->type);
    const LayoutSetting *location = find_layout(variable->qualifiers.layout, LAYOUT_location);
    const LayoutSetting *of_member = first_member_setting(block, LAYOUT_location);
    if (!of_member)
        of_member = first_member_setting(block, LAYOUT_component);
    bool is_legacy = is_legacy_output(locator->unit->context, variable->builtin);
    if (is_legacy)
        place(locator, variable, NULL, 0);
    else if (of_member)
        place_members(locator, variable, block, of_member);
    else if (location && check_attachment(locator->unit, variable, location))
        place(locator, variable, NULL, location->value);
    return is_legacy || of_member || location;
}

/* Gives the variable its peer's location. Returns false if it has no peer, or the peer has no location yet. */
static bool follow_peer(Locator *locator, Variable *variable)
{
    const Variable *peer = peer_of(locator->peers, variable);
    if (peer && peer->assigned->location.is_set) {
        place(locator, variable, NULL, peer->assigned->location.value);
        return true;
    }
    Structure *block = block_of(variable->type), *other = peer ? block_of(peer->type) : NULL;
    if (!other || !other->members.items[0].location.is_set)
        return false;
    for (uint32_t i = 0; i < block->members.count; i++)
        place(locator, variable, &block->members.items[i], other->members.items[i].location.value);
    return true;
}

static bool is_taken(const Locator *locator, bool of_outputs, uint32_t location)
{
    const Locations *neighbour = locator->neighbours[of_outputs];
    return map_find(&locator->locations->slots, (MapKey){of_outputs, location}) ||
           (neighbour && map_find(&neighbour->slots, (MapKey){!of_outputs, location}));
}

/* Like glslang, this counts upwards in the order of declaration. It also steps over the locations that are taken, on
 * either side of the boundary. */
static void place_automatically(Locator *locator, Variable *variable)
{
    if (follow_peer(locator, variable))
        return;
    uint32_t *next = &locator->next_automatic[is_output(variable)], first = *next;
    uint64_t count = location_count(locator, type_per_vertex(locator->unit->context, variable));
    for (uint32_t location = first; location < first + count; location++)
        if (is_taken(locator, is_output(variable), location))
            first = location + 1;
    uint32_t end = place(locator, variable, NULL, first);
    *next = end ? end : LOCATION_COUNT;
}

/* ESSL 3.20, 4.4.2: only a fragment shader's sole output may go without a location. */
static bool must_be_explicit(const Locator *locator, const Variable *variable)
{
    const Unit *unit = locator->unit;
    return is_es(unit->context) && unit->context->stage == STAGE_FRAGMENT && is_output(variable) &&
           locator->output_count > 1;
}

static void settle_missing_location(Locator *locator, Variable *variable)
{
    Context *context = locator->unit->context;
    const Structure *block = block_of(variable->type);
    const LayoutSetting *dependent = find_layout(variable->qualifiers.layout, LAYOUT_component);
    if (!dependent)
        dependent = find_layout(variable->qualifiers.layout, LAYOUT_index);
    if (variable->qualifiers.annotations || variable->qualifiers.has_faulty_layout ||
        (block && block->members.count &&
         (block->members.items[0].qualifiers.annotations || block->members.items[0].qualifiers.has_faulty_layout)))
        return;
    if (dependent)
        report_lone_setting(locator->unit, dependent);
    else if (must_be_explicit(locator, variable))
        report_link_error(context, variable->range,
                          "'%s' needs 'layout(location = N)': in GLSL ES each of several outputs does",
                          stage_variable_name(variable));
    else if (context->options.auto_map_locations || variable->builtin)
        place_automatically(locator, variable);
    else
        report_error(context, block ? block->range : variable->range, "'%s' needs 'layout(location = N)', or %s",
                     (block ? block->name : variable->name)->text, advise(context, ADVICE_auto_map_locations));
}

static bool has_wide_slots(const Unit *unit, const Variable *variable)
{
    return unit->context->options.client == CLIENT_OPENGL && unit->context->stage == STAGE_VERTEX &&
           !is_output(variable);
}

/* GLSL 4.60, 7.1.7: a shader writes gl_FragColor, or gl_FragData, or outputs of its own. Returns false on a mix. */
static bool check_legacy_outputs(Unit *unit)
{
    const Variable *first = NULL;
    FOR_EACH(entry, &unit->stage.interface) {
        const Variable *output = *entry;
        if (!is_output(output) || !output->is_assigned ||
            (output->builtin && !is_legacy_output(unit->context, output->builtin)))
            continue;
        if (first && (first->builtin || output->builtin)) {
            report_error(unit->context, output->range,
                         "a shader cannot write to both '%s' and '%s': declare an 'out' variable for each color",
                         first->name->text, output->name->text);
            return false;
        }
        first = output;
    }
    return true;
}

/* The variable may still have the location that it got when its stage was linked alone. */
static void leave_unplaced(Locator *locator, Variable *variable)
{
    Structure *block = block_of(variable->type);
    variable->assigned->location = (Assignment){0};
    for (uint32_t i = 0; block && i < block->members.count; i++)
        block->members.items[i].location = (Assignment){0};
    PUSH(locator->unit->arena, &locator->unplaced, variable);
}

static void place_as_written(Locator *locator)
{
    Unit *unit = enter_unit(locator->unit);
    if (!check_legacy_outputs(unit))
        return;
    FOR_EACH(entry, &unit->stage.interface) {
        Variable *variable = *entry;
        locator->has_wide_slots = has_wide_slots(unit, variable);
        /* A built-in that SPIR-V lacks is an ordinary variable there. */
        bool takes_locations = !variable->builtin ||
                               (is_builtin_variable(variable, SpvBuiltInMax) && !unit->context->options.without_spirv);
        locator->output_count += takes_locations && is_output(variable);
        if (takes_locations && variable->type->kind != TYPE_ERROR && !place_explicitly(locator, variable))
            leave_unplaced(locator, variable);
    }
}

static void place_the_rest(Locator *locator)
{
    const Unit *unit = enter_unit(locator->unit);
    FOR_EACH(entry, &locator->unplaced) {
        locator->has_wide_slots = has_wide_slots(unit, *entry);
        settle_missing_location(locator, *entry);
    }
}

Locations *assign_locations(const Pipeline *pipeline, const Map *peers)
{
    uint32_t count = pipeline->units.count;
    Locations *locations = NEW_ARRAY(pipeline->context->arena, Locations, count);
    Locator *locators = NEW_ARRAY(pipeline->context->arena, Locator, count);
    for (uint32_t i = 0; i < count; i++) {
        locators[i] = (Locator){pipeline->units.items[i],
                                &locations[i],
                                {i && feeds_next(pipeline, i - 1) ? &locations[i - 1] : NULL,
                                 feeds_next(pipeline, i) ? &locations[i + 1] : NULL},
                                peers};
        place_as_written(&locators[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        place_the_rest(&locators[i]);
    return locations;
}
