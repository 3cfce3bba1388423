# What differs between the systems that CC may build for.

PLATFORM_MACROS := $(shell $(CC) -dM -E -x c - </dev/null | grep -E '^.define (_WIN32|__APPLE__|__ANDROID__|__clang__) ')
PLATFORM := $(if $(filter _WIN32,$(PLATFORM_MACROS)),windows,$(if $(filter __APPLE__,$(PLATFORM_MACROS)),macos,$(if \
    $(filter __ANDROID__,$(PLATFORM_MACROS)),android,linux)))

# The archiver that knows the compiler's objects.
ifeq ($(origin AR),default)
AR = $(if $(findstring zig,$(notdir $(firstword $(CC)))),$(firstword $(CC)) ar,$(shell $(CC) -print-prog-name=ar))
endif

# A library's NAME is such as glslcc. A build links with libNAME.$(SHARED), and a program loads $(call loaded_name,NAME).
# Options and results grow into their reserved room, so the 1 changes only if a release breaks the interface.
SYSTEM = posix
SHARED = so
PLATFORM_CFLAGS = -fPIC -fvisibility=hidden
PROGRAM_FLAGS = -pthread
LOADER_LIBRARY = -ldl
loaded_name = lib$(1).so.1
shared_flags = -shared -Wl,-soname,$(call loaded_name,$(1))
# Keeps libglslcc's names out of the exports of a shared library that holds a copy of it.
HIDE_LIBRARY = -Wl,--version-script=$(BUILD)/dropin/hidden

ifeq ($(PLATFORM),linux)
# Loading shared libraries would be a large part of a compile.
STATIC ?= -static
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
endif

ifeq ($(PLATFORM),android)
loaded_name = lib$(1).so
endif

ifeq ($(PLATFORM),macos)
SHARED = dylib
LOADER_LIBRARY =
loaded_name = lib$(1).1.dylib
shared_flags = -shared -Wl,-install_name,@rpath/$(call loaded_name,$(1))
HIDE_LIBRARY =
endif

ifeq ($(PLATFORM),windows)
SYSTEM = windows
EXE = .exe
SHARED = dll
PLATFORM_CFLAGS =
PROGRAM_FLAGS = -municode
HIDE_LIBRARY = -Wl,--exclude-libs,ALL
LOADER_LIBRARY =
STATIC ?= -static
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
loaded_name = lib$(1).dll
shared_flags = -shared -static-libgcc -Wl,--out-implib,$@.a
endif
