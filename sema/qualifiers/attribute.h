/* [[attributes]] on selections, loops and functions (GL_EXT_control_flow_attributes and its successors). They are
 * hints, so one that makes no sense where it stands is ignored with a warning. */
#ifndef SEMA_QUALIFIERS_ATTRIBUTE_H
#define SEMA_QUALIFIERS_ATTRIBUTE_H

#include "sema/analyzer/analyzer.h"

/* Returns the control hints. A function attribute that is an execution mode is added to the program instead. */
const Control *analyze_attributes(Sema *sema, const AstSetting *attributes, AttributeSite site);

#endif
