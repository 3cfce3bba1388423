/* When a piece of the language may be used. Keywords, types, built-ins, layout names and the features that C code asks
 * about all carry an Availability, and one function tests it and writes the error. An Availability is a chain of
 * Conditions that must all hold, and each Condition lists alternatives:
 *
 *     (GLSL 4.00 or ESSL 3.20 or an extension) and (fragment shaders)
 */
#ifndef BASE_AVAILABILITY_H
#define BASE_AVAILABILITY_H

#include "base/context.h"
#include "generated/features.h"

/* BEHAVIOUR_WARN_UNNAMED is what '#extension all : warn' gives to the extensions that the shader has not named. */
typedef enum { BEHAVIOUR_DISABLE, BEHAVIOUR_WARN_UNNAMED, BEHAVIOUR_WARN, BEHAVIOUR_ENABLE } Behaviour;

/* The index of the first of a chain of conditions, all of which must hold. 0 always holds. FEATURE_* are these. */
typedef uint16_t Availability;

/* Holds when any one of its parts does. A part that is 0 never does. */
typedef struct {
    uint16_t desktop_version, es_version; /* the first version that has it */
    uint16_t desktop_until, es_until;     /* the first version that no longer has it */
    uint16_t extensions;                  /* offset in `extension_lists` */
    uint16_t stages;                      /* a bit for each Stage */
    uint8_t spirv_version;
    uint8_t clients;        /* a bit for each Client */
    uint8_t language_modes; /* a LANGUAGE_MODE_ bit for each mode in which it holds */
    Availability also;
} Condition;

typedef struct {
    uint32_t name;    /* offset in `definition_text` */
    uint16_t implies; /* offset in `extension_lists` */
    Availability availability;
    uint8_t linker; /* the hook that its 'links' clause names */
} ExtensionRow;

/* Generated from the definition files. Each list of extensions ends with 0, and the rows are in alphabetical order. */
extern const Condition conditions[];
extern const uint16_t extension_lists[], linked_extensions[];
extern const ExtensionRow extension_rows[EXTENSION_COUNT];

static inline const char *extension_name(Extension extension)
{
    return definition_text + extension_rows[extension].name;
}

/* `location` matters because #extension may change a behaviour in the middle of a file. */
bool is_extension_enabled(const Context *context, Extension extension, Location location);
bool is_available(const Context *context, Availability availability, Location location);

/* As those two, but '#extension all : warn' does not count. Use these where merely enabling an extension changes a
 * rule, since that must not affect a shader that names no extension. */
bool is_extension_requested(const Context *context, Extension extension, Location location);
bool is_requested(const Context *context, Availability availability, Location location);

/* As is_available, but with the option `relaxed_errors` it also holds if only extensions are missing. require_available
 * then gives a warning in place of an error. */
bool is_tolerably_available(const Context *context, Availability availability, Location location);

/* As is_available, but ignores the conditions that only name stages or SPIR-V versions. It says that the word exists in
 * this version of the language, though using it here may still be an error. */
bool is_in_language(const Context *context, Availability availability, Location location);

/* As is_in_language, but also ignores whether the client is Vulkan or OpenGL. */
bool is_in_version(const Context *context, Availability availability, Location location);

/* How far from available: 0 if it is, and more for a wrong stage than for a missing extension. When none of a name's
 * rows is available, the error is about the nearest. */
uint32_t distance_from_available(const Context *context, Availability availability, Location location);

/* The conditions in words, for any version and profile; NULL if it always holds. */
const char *describe_availability(Context *context, Availability availability);

/* Reports the first condition that fails and what would mend it, or warns if it holds through an extension set to
 * 'warn'. `format` describes the thing, as in "'%s'" or "a bitwise operator". Returns whether it is available. */
bool require_available(Context *context, Availability availability, Range range, const char *format, ...)
    PRINTF_LIKE(4);

#endif
