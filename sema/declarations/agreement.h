/* Checks that two declarations of one name, in two sources or two stages, match (GLSL 4.60, 4.2, 4.3 and 4.3.9). */
#ifndef SEMA_DECLARATIONS_AGREEMENT_H
#define SEMA_DECLARATIONS_AGREEMENT_H

#include "sema/analyzer/unit.h"

typedef enum { IN_ONE_STAGE, AS_RESOURCES, AS_OUTPUT_AND_INPUT } Pairing;

/* Reports the first difference, and shows both declarations. An unsized array takes the other's size; if both are
 * unsized, both take the larger of their largest indices. For an output and an input, the caller removes the array over
 * vertices from the types. */
bool check_agreement(Context *context, Pairing pairing, const Variable *earlier, const Variable *later);

/* The same for the types alone. */
bool check_type_agreement(Context *context, const char *name, const Type *earlier, Range earlier_range,
                          const Type *later, Range later_range);

/* "'NAME' HERE here, but THERE in 'FILE'". Returns false. */
bool report_difference(Context *context, const char *name, Range range, const char *here, Range other,
                       const char *there);

#endif
