/* SHADERC_EXPORT marks the library's functions. A Windows program may define SHADERC_SHAREDLIB if it links the DLL. */
#ifndef SHADERC_VISIBILITY_H_
#define SHADERC_VISIBILITY_H_

#ifndef SHADERC_EXPORT
#if defined(_WIN32) && defined(SHADERC_SHAREDLIB)
#define SHADERC_EXPORT __declspec(dllimport)
#else
#define SHADERC_EXPORT
#endif
#endif

#endif
