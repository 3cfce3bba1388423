/* Whether two declarations of one name, in two sources or two stages, say the same (GLSL 4.60, 4.2, 4.3 and 4.3.9). */
#ifndef SEMA_DECLARATIONS_AGREEMENT_H
#define SEMA_DECLARATIONS_AGREEMENT_H

#include "sema/analyzer/unit.h"

typedef enum { IN_ONE_STAGE, AS_RESOURCES, AS_OUTPUT_AND_INPUT } Pairing;

/* Reports the first difference, with both declarations. An array without a size takes the other's size, or else learns
 * of the other's largest index. For an output and an input, the types leave out any array over vertices. */
bool check_agreement(Context *context, Pairing pairing, const Variable *earlier, const Variable *later);

/* The same for the types alone. */
bool check_type_agreement(Context *context, const char *name, const Type *earlier, Range earlier_range,
                          const Type *later, Range later_range);

/* "'NAME' HERE here, but THERE in 'FILE'". Returns false. */
bool report_difference(Context *context, const char *name, Range range, const char *here, Range other,
                       const char *there);

#endif
