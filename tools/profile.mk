# With PROFILE=yes, a clean build takes two slow steps that make the compiler a fifth faster. gcc first builds a compiler
# that counts its branches, and runs that on the project's own shaders. The library is then laid out by those counts, and
# optimised across files as it is linked. An edit repeats neither step: gcc compiles a function that has changed as if it
# had no counts, and the objects are linked as they are.
ifeq ($(PROFILE) $(PLATFORM) $(filter __clang__,$(PLATFORM_MACROS)),yes linux )
COUNTING = $(BUILD)/counting

# -fprofile-use would also unroll and duplicate, and most of this code runs too few times to repay its size in the cache.
# These flags put functions in the order of their first calls, keep more of them from being compiled for size, and inline
# larger ones. Linking needs them too.
LAYOUT_FLAGS = -fprofile-values -fprofile-reorder-functions --param hot-bb-count-ws-permille=999 --param max-inline-insns-auto=40
ACROSS_FILES = -flto=auto $(LAYOUT_FLAGS)
$(LIBRARY_OBJECTS) $(MUSL_OBJECTS): private USE_PROFILE = -fbranch-probabilities -fprofile-correction -Wno-coverage-mismatch -Wno-missing-profile \
    $(LAYOUT_FLAGS) -flto -ffat-lto-objects
# Given both, gcc's driver obeys -fno-lto even if -flto comes later.
LINK_TIME = -fno-lto
LINK += $(LINK_TIME)
$(LIBRARY_OBJECTS) $(MUSL_OBJECTS) $(GLSLCC): $(COUNTING)/counts

# After an edit, gcc's intermediate code is removed, or a program that links the static library would compile it again.
OBJECTS_glslcc = $(BUILD)/whole-library.o
IS_CLEAN_BUILD = $(filter $(COUNTING)/counts,$?)
$(GLSLCC): private LINK_TIME = $(if $(and $(MUSL_OBJECTS),$(IS_CLEAN_BUILD)),$(ACROSS_FILES),-fno-lto)
$(OBJECTS_glslcc): $(LIBRARY_OBJECTS) $(COUNTING)/counts
	$(call step,LINK)
	$(CC) $(CFLAGS) $(if $(IS_CLEAN_BUILD),$(ACROSS_FILES) -flinker-output=nolto-rel,-fno-lto) -r -nostdlib -o $@ $(LIBRARY_OBJECTS)
	$(if $(IS_CLEAN_BUILD),,$(OBJCOPY) -R '.gnu.lto_*' -R '.gnu.debuglto_*' $@)

COUNTED_OBJECTS = $(LIBRARY_OBJECTS) $(COMMAND_OBJECTS)
$(COMMAND_OBJECTS): | $(COUNTING)/counts
$(COUNTING)/counts: $(FLAGS_STAMP) | $(GENERATED_SOURCES)
	+$(MAKE) --no-print-directory $(COUNTING)/glslcc
	$(call step,PROFILE)
	rm -f $(COUNTED_OBJECTS:.o=.gcda)
	tools/train $(COUNTING)/glslcc $(COUNTING)/shaders
	touch $@

$(COUNTING)/glslcc: $(COUNTED_OBJECTS:$(BUILD)/%=$(COUNTING)/%)
	$(LINK) -fprofile-generate $(PROGRAM_FLAGS) -o $@ $^ -lm

# gcc names the counts after the object, so it is written in the place of the real one, and then moved.
$(COUNTING)/%.o: $$(call source_of,$$*) $(HEADER_FILES) $(FLAGS_STAMP)
	@mkdir -p $(@D) $(dir $(BUILD)/$*)
	$(COMPILE) -w -g0 -fprofile-generate -c -o $(BUILD)/$*.o $<
	mv $(BUILD)/$*.o $@
endif
