# `make lint` checks the format of all C and C++, and runs clang-tidy on it; `make format` rewrites it.
ALL_C := $(shell find base lexer parser sema spvgen driver tests tools docs -name '*.[ch]' -o -name '*.cpp')
TIDIED := $(addprefix $(BUILD)/tidied/,$(basename $(filter %.c %.cpp,$(ALL_C))))

.PHONY: lint format
lint: $(TIDIED)
	clang-format --dry-run --Werror $(ALL_C)
	tools/check_includes

format:
	clang-format -i $(ALL_C)

$(BUILD)/tidied/%: %.c .clang-tidy $(filter %.h,$(ALL_C)) | $(VULKAN) $(PEERS)
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- -std=c11 $(INCLUDES) $(GLSLANG_INCLUDES) $(VULKAN_FLAGS) $(PEER_FLAGS) 2>/dev/null
	@touch $@

# The C++ headers are checked through the tests that include them. Their structures have glslang's public members.
$(BUILD)/tidied/%: %.cpp .clang-tidy $(filter %.h,$(ALL_C)) | $(PEERS)
	@mkdir -p $(@D)
	clang-tidy --quiet --header-filter=driver/glslang/ --checks=-misc-non-private-member-variables-in-classes $< -- \
	    -std=c++11 $(GLSLANG_INCLUDES) $(PEER_FLAGS) 2>/dev/null
	@touch $@
