/* GL_AMD_shader_explicit_vertex_parameter: fetching an input's value at one vertex. */
#include "sema/analyzer/rules.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"

void verify_explicit_input(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *input = call->operands[check->parameter];
    if (access_qualifiers(input) & QUALIFIERS_explicit)
        verify_interpolant(sema, call, check);
    else
        report_error(sema->context, input->range, "the first argument of '%s' must be an '__explicitInterpAMD' input",
                     builtin_name(call));
}
