# The stand-ins for other compilers' libraries. Each holds its own copy of libglslcc, and exports only its peer's names.

DROPIN_OBJECTS := $(call objects,$(wildcard driver/dropin/*.c))
SHADERC_OBJECTS := $(call objects,$(wildcard driver/shaderc/*.c))
GLSLANG_OBJECTS := $(call objects,$(wildcard driver/glslang/*.c))
GLSLANG_INCLUDES = -Idriver/glslang/include -Idriver -Idriver/dropin
DROPINS = shaderc glslang
SONAME_shaderc = libshaderc.so.1
# Not glslang's own soname: a program that was built for glslang's C++ classes cannot load this.
SONAME_glslang = libglslang-glslcc.so.1

all: $(DROPINS:%=$(BUILD)/dropin/lib%.a) $(DROPINS:%=$(BUILD)/dropin/lib%.so)

$(GLSLANG_OBJECTS): INCLUDES += $(GLSLANG_INCLUDES)

$(BUILD)/dropin/glslang.o: $(GLSLANG_OBJECTS)
$(BUILD)/dropin/shaderc.o: $(SHADERC_OBJECTS)
$(DROPINS:%=$(BUILD)/dropin/%.o): $(DROPIN_OBJECTS) $(BUILD)/libglslcc.a
	@mkdir -p $(@D)
	$(CC) -r -nostdlib -o $@ $(filter %.o,$^) $(BUILD)/libglslcc.a
	$(OBJCOPY) --localize-hidden --wildcard --localize-symbol='glslcc_*' $@

$(BUILD)/dropin/lib%.a: $(BUILD)/dropin/%.o
	$(AR) rcs $@ $<

$(BUILD)/dropin/lib%.so: $(BUILD)/dropin/%.o
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME_$*),--exclude-libs,ALL -o $@ $< -lm -ldl
	ln -sf $(@F) $(@D)/$(SONAME_$*)
