# With PROFILE=yes, gcc first builds a compiler that counts its branches, and runs that on the project's own shaders. The
# library is then laid out by those counts. They are taken once for each set of flags, so that an edit stays cheap: gcc
# compiles a function that has changed since as if it had no counts.
ifeq ($(PROFILE) $(PLATFORM) $(filter __clang__,$(PLATFORM_MACROS)),yes linux )
COUNTING = $(BUILD)/counting

# -fprofile-use would also unroll and duplicate, and most of this code runs too few times to repay its size in the cache.
$(LIBRARY_OBJECTS): private USE_PROFILE = -fbranch-probabilities -fprofile-correction -Wno-coverage-mismatch -Wno-missing-profile
$(LIBRARY_OBJECTS): $(COUNTING)/counts

$(COUNTING)/counts: $(FLAGS_STAMP) | $(COMMAND_OBJECTS) $(GENERATED_SOURCES)
	+$(MAKE) --no-print-directory $(COUNTING)/glslcc
	$(call step,PROFILE)
	rm -f $(LIBRARY_OBJECTS:.o=.gcda)
	tools/train $(COUNTING)/glslcc $(COUNTING)/shaders
	touch $@

$(COUNTING)/glslcc: $(LIBRARY_OBJECTS:$(BUILD)/%=$(COUNTING)/%) $(COMMAND_OBJECTS)
	$(LINK) -fprofile-generate $(PROGRAM_FLAGS) -o $@ $^ -lm

# gcc names the counts after the object, so it is written in the place of the real one, and then moved.
$(COUNTING)/%.o: $$(call source_of,$$*) $(HEADER_FILES) $(FLAGS_STAMP)
	@mkdir -p $(@D) $(dir $(BUILD)/$*)
	$(COMPILE) -w -g0 -fprofile-generate -c -o $(BUILD)/$*.o $<
	mv $(BUILD)/$*.o $@
endif
