/* [[attributes]] on selections, loops and functions (GL_EXT_control_flow_attributes and its successors). They are
 * hints, so one that makes no sense where it stands is ignored with a warning. */
#ifndef SEMA_QUALIFIERS_ATTRIBUTE_H
#define SEMA_QUALIFIERS_ATTRIBUTE_H

#include "sema/analyzer/analyzer.h"

/* Those of a function that are execution modes go straight to the program. */
const Control *analyze_attributes(Sema *sema, const AstSetting *attributes, AttributeSite site);

#endif
