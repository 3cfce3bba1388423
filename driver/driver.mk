# The library: static, shared, and as one C file.

VERSION := $(shell sed -n 's/.*define GLSLCC_VERSION "\(.*\)"/\1/p' driver/glslcc.h)
LIBRARY_OBJECT = $(BUILD)/joined/glslcc.o
AMALGAMATION = $(BUILD)/amalgamation/glslcc.c $(BUILD)/amalgamation/glslcc.h

.PHONY: amalgamation
all: $(BUILD)/libglslcc.a $(BUILD)/libglslcc.$(SHARED)
## amalgamation: the library as one C file. With LINES=yes its #line directives lead back to the sources
amalgamation: $(AMALGAMATION)

# $(call amalgamate,OPTIONS) joins the prerequisites that are sources.
define amalgamate
$(call step,JOIN)
$(BUILD)/amalgamate $@ -I. -I$(BUILD) $(1) $(filter %.c,$^)
endef

LINES_STAMP = $(BUILD)/lines-$(filter yes,$(LINES))
$(LINES_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/lines-* && touch $@

# Of the system's headers, only those of SPIR-V are taken in.
$(BUILD)/amalgamation/glslcc.c: $(BUILD)/amalgamate $(LIBRARY_SOURCES) $(HEADER_FILES) $(LINES_STAMP)
	$(call amalgamate,'-S$(HEADERS)' -Kdriver/glslcc.h $(if $(filter yes,$(LINES)),-L))

$(BUILD)/amalgamation/glslcc.h: driver/glslcc.h
	@mkdir -p $(@D)
	cp $< $@

# $(BUILD)/joined/NAME.o holds all of SOURCES_NAME. Only its public names are global, so that in a static library none of
# the others can clash with a program's. On Linux the linker joins the objects; elsewhere the sources are amalgamated.
SOURCES_glslcc = $(LIBRARY_SOURCES)
JOIN ?= $(if $(filter linux,$(PLATFORM)),objects,sources)
ifeq ($(JOIN),objects)
LTO_TO_CODE = $(if $(filter -flto%,$(CFLAGS)),-flto $(if $(filter __clang__,$(PLATFORM_MACROS)),,-flinker-output=nolto-rel))
$(BUILD)/joined/%.o: $$(or $$(OBJECTS_$$*),$$(call objects,$$(SOURCES_$$*)))
	$(call step,JOIN)
	$(CC) $(filter -m%,$(CFLAGS)) $(LTO_TO_CODE) -r -nostdlib -o $@ $(filter %.o,$^)
	$(OBJCOPY) --localize-hidden $@
else
$(BUILD)/joined/%.c: $(BUILD)/amalgamate $$(SOURCES_$$*) $(HEADER_FILES)
	$(call amalgamate,$(GLSLANG_INCLUDES) -Iclients/glslang/include/glslang/Include)
.PRECIOUS: $(BUILD)/joined/%.c
endif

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
