# The libraries, and the targets that install and package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man

VERSION := $(shell sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' driver/glslcc.h)
HEADER_FILES := $(shell find base lexer parser sema spvgen driver -name '*.h') $(wildcard $(GENERATED)/*.h)
AMALGAMATION = $(BUILD)/amalgamation/glslcc.c $(BUILD)/amalgamation/glslcc.h

.PHONY: amalgamation install uninstall dist
all: $(BUILD)/libglslcc.a $(BUILD)/libglslcc.$(SHARED)
amalgamation: $(AMALGAMATION)

# $(call amalgamate,OPTIONS) joins the prerequisites that are sources.
define amalgamate
$(call step,JOIN)
$(BUILD)/amalgamate $@ -I. -I$(BUILD) $(1) $(filter %.c,$^)
endef

# Of the system's headers, only those of SPIR-V are taken in.
$(BUILD)/amalgamation/glslcc.c: $(BUILD)/amalgamate $(LIBRARY_SOURCES) $(HEADER_FILES)
	$(call amalgamate,-S$(HEADERS) -Kdriver/glslcc.h)

$(BUILD)/amalgamation/glslcc.h: driver/glslcc.h
	@mkdir -p $(@D)
	cp $< $@

$(LIBRARY_OBJECT): $(AMALGAMATION) $(COMPILER_STAMP)
	$(call step,CC)
	$(COMPILE) $(USE_PROFILE) -c -o $@ $<

define archive
$(call step,AR)
rm -f $@
$(AR) rcs $@ $^
endef

# $(call link_shared,NAME,FLAGS)
define link_shared
$(call step,LINK)
$(LINK) $(call shared_flags,$(1)) -o $(@D)/$(call loaded_name,$(1)) $^ $(2) -lm
$(if $(filter $(@F),$(call loaded_name,$(1))),,ln -f $(@D)/$(call loaded_name,$(1)) $@)
endef

$(BUILD)/libglslcc.a: $(LIBRARY_OBJECT)
	$(archive)

$(BUILD)/libglslcc.$(SHARED): $(LIBRARY_OBJECT)
	$(call link_shared,glslcc)

# The paths travel in the environment, where no character in them needs quoting.
install uninstall: export GLSLCC_DESTDIR = $(DESTDIR)
install uninstall: export GLSLCC_BINDIR = $(BINDIR)
install uninstall: export GLSLCC_LIBDIR = $(LIBDIR)
install uninstall: export GLSLCC_INCLUDEDIR = $(INCLUDEDIR)
install uninstall: export GLSLCC_MANDIR = $(MANDIR)
install: all
install uninstall:
	driver/package/install $@ $(BUILD) $(VERSION) $(SHARED) $(call loaded_name,NAME)

# The sources, with the amalgamation and the two files that let CMake and Meson build it.
DIST = glslcc-$(VERSION)
dist: $(AMALGAMATION)
	git archive -o $(BUILD)/$(DIST).tar.gz --prefix=$(DIST)/amalgamation/ $(AMALGAMATION:%=--add-file=%) \
	    --prefix=$(DIST)/ $(patsubst %,--add-file=%,$(wildcard driver/package/subproject/*)) HEAD
	@echo 'Wrote $(BUILD)/$(DIST).tar.gz'
