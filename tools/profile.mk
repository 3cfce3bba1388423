# With PROFILE=yes, gcc compiles the library twice: once to count what the project's own shaders make it do, and once to lay
# out the code by those counts.
ifeq ($(PROFILE) $(PLATFORM) $(filter __clang__,$(PLATFORM_MACROS)),yes linux )
COUNTS = $(LIBRARY_OBJECT:.o=.gcda)
# -fprofile-use would also unroll and duplicate, and most of this code runs too few times to repay its size in the cache.
USE_PROFILE = -fbranch-probabilities
$(LIBRARY_OBJECT): $(COUNTS)

# gcc names the counts after the object, so both compilations write the same one.
$(COUNTS): $(AMALGAMATION) tools/train $(COMPILER_STAMP) | $(COMMAND_OBJECTS)
	$(call step,PROFILE)
	rm -f $@
	$(COMPILE) -fprofile-generate -c -o $(LIBRARY_OBJECT) $<
	$(LINK) -fprofile-generate $(PROGRAM_FLAGS) -o $(@D)/counting $(LIBRARY_OBJECT) $(COMMAND_OBJECTS) -lm
	rm $(LIBRARY_OBJECT)
	tools/train $(@D)/counting $(@D)/training
endif
