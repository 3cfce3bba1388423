/* GL_ARB_fragment_shader_interlock, 8.20: a shader has one critical section, which every invocation enters. */
#include "sema/analyzer/rules.h"
#include "sema/builtins/stage_checks.h"
#include "sema/program/builtin.h"

typedef struct {
    const Expression *begin, *end;
} Section;

static Section *section_of(Sema *sema)
{
    return EXTENSION_STATE(sema->unit, ARB_fragment_shader_interlock, Section);
}

static bool check_interlock_call(Sema *sema, const Expression *call, const Expression **earlier)
{
    if (!check_unconditional(sema, call, ""))
        return false;
    if (*earlier) {
        report_error(sema->context, call->range, "'%s' can be called only once", builtin_name(call));
        report_note(sema->context, (*earlier)->range, "the first call is here");
        return false;
    }
    *earlier = call;
    return true;
}

static void add_default_ordering(Unit *unit, const void *subject)
{
    (void)subject;
    if (!shader_layout(unit, LAYOUT_interlock))
        add_mode(unit, SpvExecutionModePixelInterlockOrderedEXT, NULL);
}

void verify_interlock_begin(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    if (check_interlock_call(sema, call, &section_of(sema)->begin))
        PUSH(sema->arena, &sema->unit->link_checks, (LinkCheck){WITH_STAGE, add_default_ordering});
}

void verify_interlock_end(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    Section *section = section_of(sema);
    if (!check_interlock_call(sema, call, &section->end) || section->begin)
        return;
    report_error(sema->context, call->range, "'%s' must come after 'beginInvocationInterlockARB'", builtin_name(call));
    section->end = NULL;
}
