// Keeps our C++ symbols apart from those of a real glslang in the same process, which the loader would otherwise bind
// in their place. An inline namespace would do that, but a program could then not write
//
//     namespace glslang { class TShader; }
//
// So each class is a true member of its namespace. Most of its code is in a base class in the namespace glslcc, and
// the rest is marked with these macros.
#ifndef GLSLCC_INCLUDE_GLSLCC_SYMBOLS_H
#define GLSLCC_INCLUDE_GLSLCC_SYMBOLS_H

// Changes a function's mangled name. Windows binds each import to one DLL, and does not need it.
#if defined(__GNUC__) && !defined(_WIN32)
#define GLSLCC_OWN __attribute__((abi_tag("glslcc")))
#else
#define GLSLCC_OWN
#endif

// For the members that the compiler would otherwise declare under glslang's names.
#define GLSLCC_OWN_VALUE_MEMBERS(Class)                                                                                \
    GLSLCC_OWN Class() = default;                                                                                      \
    GLSLCC_OWN Class(const Class &) = default;                                                                         \
    GLSLCC_OWN Class &operator=(const Class &) = default;                                                              \
    GLSLCC_OWN ~Class() = default

// A vtable is named after its class, so it is hidden from the loader. The attribute 'visibility' would also hide each
// function of the program's that mentions the class.
#ifdef __ELF__
#define GLSLCC_HIDE_SYMBOL(name) ".weak " name "\n.hidden " name "\n"
#define GLSLCC_HIDE_VTABLE(mangled)                                                                                    \
    __asm__(GLSLCC_HIDE_SYMBOL("_ZTV" mangled) GLSLCC_HIDE_SYMBOL("_ZTI" mangled) GLSLCC_HIDE_SYMBOL("_ZTS" mangled));
#define GLSLCC_HIDE_CONSTRUCTOR(mangled)                                                                               \
    __asm__(GLSLCC_HIDE_SYMBOL("_Z" mangled "C1Ev") GLSLCC_HIDE_SYMBOL("_Z" mangled "C2Ev"));
#else
#define GLSLCC_HIDE_VTABLE(mangled)
#define GLSLCC_HIDE_CONSTRUCTOR(mangled)
#endif

#endif
