# `make lint` checks the format of all C and runs clang-tidy on it; `make format` rewrites it.
ALL_C := $(shell find base lexer parser sema spvgen driver tests tools docs -name '*.[ch]')
TIDIED := $(patsubst %.c,$(BUILD)/tidied/%,$(filter %.c,$(ALL_C)))

.PHONY: lint format
lint: $(TIDIED)
	clang-format --dry-run --Werror $(ALL_C)
	tools/check_includes

format:
	clang-format -i $(ALL_C)

$(BUILD)/tidied/%: %.c .clang-tidy $(filter %.h,$(ALL_C)) | $(VULKAN) $(PEERS)
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- -std=c11 $(INCLUDES) -Idriver $(VULKAN_FLAGS) $(PEER_FLAGS) 2>/dev/null
	@touch $@
