# The stand-ins for other compilers' programs and libraries. Each library holds its own copy of libglslcc, and exports only
# its peer's names.

DROPIN_SOURCES := $(wildcard clients/dropin/*.c)
# The last is for the amalgamator, which does not look for a header beside the one that includes it.
GLSLANG_INCLUDES = -Iclients/glslang/include -Idriver -Ibase/include -Iclients/shaderc/include/shaderc
DROPINS = shaderc glslang
DROPIN_PROGRAMS = $(patsubst %,$(BUILD)/dropin/%$(EXE),glslc glslang glslangValidator)
LOADED_shaderc = shaderc
# Not glslang's own name: a program that was built for glslang's C++ classes cannot load this. Our classes are inline, over an
# interface that changes between releases, so each release has a name of its own.
LOADED_glslang = glslang-glslcc-$(basename $(VERSION))

all: $(DROPIN_PROGRAMS) $(DROPINS:%=$(BUILD)/dropin/lib%.a) $(DROPINS:%=$(BUILD)/dropin/lib%.$(SHARED))

$(DROPIN_PROGRAMS): $(GLSLCC)
	@mkdir -p $(@D)
	$(if $(EXE),cp $<,ln -sf ../$(<F)) $@

SOURCES_shaderc := $(DROPIN_SOURCES) $(wildcard clients/shaderc/*.c)
SOURCES_glslang := $(DROPIN_SOURCES) $(wildcard clients/glslang/*.c)
$(call objects,$(SOURCES_shaderc) $(SOURCES_glslang)): INCLUDES += $(GLSLANG_INCLUDES)

$(DROPINS:%=$(BUILD)/dropin/lib%.a): $(BUILD)/dropin/lib%.a: $(BUILD)/joined/%.o $(LIBRARY_OBJECT)
	$(archive)

$(DROPINS:%=$(BUILD)/dropin/lib%.$(SHARED)): $(BUILD)/dropin/lib%.$(SHARED): $(BUILD)/joined/%.o $(BUILD)/libglslcc.a | $(BUILD)/dropin/hidden
	$(call link_shared,$(LOADED_$*),$(HIDE_LIBRARY) $(LOADER_LIBRARY))

$(BUILD)/dropin/hidden: driver/glslcc.h
	@mkdir -p $(@D)
	echo "{ local: $$(sed -n 's/^GLSLCC_API .*[ *]\(glslcc_[a-z_]*\)(.*/\1;/p' $<) };" >$@
