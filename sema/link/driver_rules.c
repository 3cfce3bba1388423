#include "sema/link/driver_rules.h"

#include "sema/declarations/agreement.h"
#include "sema/interface/stage_variable.h"
#include "sema/link/locations.h"
#include "sema/resources/storage.h"

/* A built-in as one stage has it, whether as a variable or as a member of gl_PerVertex. */
typedef struct {
    QualifierSet words;
    Range range;
    bool is_used;
} Declared;

static Declared find_builtin(const Unit *unit, const char *text, bool wants_output)
{
    const Name *name = intern(unit->context, text);
    FOR_EACH(entry, &unit->stage.interface) {
        const Variable *variable = *entry;
        const Structure *block = block_of(variable->type);
        if (!variable->builtin || is_output(variable) != wants_output)
            continue;
        if (variable->name == name)
            return (Declared){variable->qualifiers.words, variable->range, variable->is_used};
        for (uint32_t i = 0; block && i < block->members.count; i++) {
            const Member *member = &block->members.items[i];
            if (member->name == name)
                return (Declared){member->qualifiers.words, member->range, member->is_used};
        }
    }
    return (Declared){0};
}

/* GLSL 1.30, 4.3.7: a front colour, its back colour and the fragment input that they feed are interpolated alike. */
static void match_colours(const Unit *producer, const Unit *fragment)
{
    static const char families[][3][24] = {{"gl_FrontColor", "gl_BackColor", "gl_Color"},
                                           {"gl_FrontSecondaryColor", "gl_BackSecondaryColor", "gl_SecondaryColor"}};
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        const char(*names)[24] = families[family];
        Declared colours[] = {find_builtin(producer, names[0], true), find_builtin(producer, names[1], true),
                              find_builtin(fragment, names[2], false)};
        for (size_t later = 1; later < COUNT_OF(colours); later++)
            for (size_t earlier = 0; earlier < later; earlier++)
                if (colours[earlier].is_used && colours[later].is_used &&
                    (colours[earlier].words ^ colours[later].words) & qualifiers_of_group(GROUP_INTERPOLATION)) {
                    report_link_error(producer->context, colours[later].range,
                                      "'%s' needs the same interpolation qualifier as '%s'", names[later],
                                      names[earlier]);
                    report_note(producer->context, colours[earlier].range, "'%s' is here", names[earlier]);
                }
    }
}

/* ESSL 1.00, 4.6.4: gl_FragCoord can be invariant only if gl_Position is, and gl_PointCoord only if gl_PointSize is. */
static void match_invariant_builtins(const Unit *vertex, const Unit *fragment)
{
    static const char pairs[][2][16] = {{"gl_Position", "gl_FragCoord"}, {"gl_PointSize", "gl_PointCoord"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Declared output = find_builtin(vertex, pairs[i][0], true), input = find_builtin(fragment, pairs[i][1], false);
        if (input.words & ~output.words & QUALIFIER_BIT(invariant))
            report_link_error(vertex->context, input.range,
                              "'%s' is 'invariant', so the vertex shader must declare 'invariant %s'", pairs[i][1],
                              pairs[i][0]);
    }
}

/* GLSL 4.10, 4.6.1 and ESSL 1.00, 4.6.4: an input is 'invariant' if and only if its output is. In later versions only
 * the output's qualifier counts. */
static void match_invariance(const Unit *producer, const Unit *consumer, const Map *peers)
{
    FOR_EACH(entry, &consumer->stage.interface) {
        const Variable *input = *entry, *output = is_output(input) ? NULL : peer_of(peers, input);
        bool is_here = HAS_QUALIFIER(&input->qualifiers, invariant);
        if (output && is_here != HAS_QUALIFIER(&output->qualifiers, invariant) &&
            !producer->program.pragmas.invariant_all)
            report_difference(consumer->context, interface_name(input), input->range,
                              is_here ? "is 'invariant'" : "is not 'invariant'", output->range,
                              is_here ? "not" : "it is");
    }
}

/* OpenGL 4.6 and OpenGL ES 3.2, 7.3: the reasons for which linking fails. */
static void check_stages_compatible(const Unit *earlier, const Unit *later)
{
    Language first = earlier->language, second = later->language;
    if ((first.stage == STAGE_COMPUTE) != (second.stage == STAGE_COMPUTE))
        report_link_error(later->context, NO_RANGE, "a compute shader is a program of its own: check it alone");
    else if ((first.profile == PROFILE_ES) != (second.profile == PROFILE_ES) ||
             (first.profile == PROFILE_ES && first.version != second.version))
        report_link_error(
            later->context, NO_RANGE,
            "the %s shader is version %u and the %s shader is version %u, which do not link: give both the same",
            stage_description(first.stage), first.version, stage_description(second.stage), second.version);
}

void check_driver_rules(const Pipeline *pipeline, const Map *peers)
{
    for (uint32_t i = 0; i + 1 < pipeline->units.count; i++) {
        const Unit *producer = pipeline->units.items[i], *consumer = enter_unit(pipeline->units.items[i + 1]);
        check_stages_compatible(producer, consumer);
        if (!feeds_next(pipeline, i))
            continue;
        if (is_available(pipeline->context, FEATURE_matched_invariance, 0))
            match_invariance(producer, consumer, peers);
        if (consumer->language.stage == STAGE_FRAGMENT && is_es(pipeline->context))
            match_invariant_builtins(producer, consumer);
        else if (consumer->language.stage == STAGE_FRAGMENT)
            match_colours(producer, consumer);
    }
}
