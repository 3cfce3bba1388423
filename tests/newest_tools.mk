# A link to a SPIRV-Tools that is later than the pinned one, for the fuzzers and for the cases whose extensions only it knows.
NEWEST_TOOLS = $(abspath $(BUILD))/newest-tools

$(NEWEST_TOOLS):
	@mkdir -p $(@D)
	found=$$(tools/dependencies newest) && ln -sfn "$${found#NEWEST_TOOLS = }" $@

test-cases: | $(NEWEST_TOOLS)
