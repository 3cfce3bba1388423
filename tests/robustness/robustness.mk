SUITES += test-saved-files test-limits test-faults
SANITIZERS = -DSANITIZED -DGLSLCC_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all
# The sanitizer, coverage and fuzzer builds replace CFLAGS. This passes -Werror on to them if the caller gave it.
WERROR = $(filter -Werror,$(CFLAGS))

.PHONY: test-saved-files test-limits test-faults test-sanitized test-threads coverage
test-saved-files: $(BUILD)/glslcc
	@tests/run saved-files $(BUILD) tests/robustness/saved_files.sh

test-limits: $(BUILD)/glslcc
	@tests/run limits $(BUILD) tests/robustness/limits.sh

test-faults: $(BUILD)/faults $(BUILD)/locales/comma
	@LOCPATH=$(BUILD)/locales $<

$(BUILD)/faults: $(BUILD)/tests/robustness/faults.o $(LIBRARY_OBJECTS)
	$(LINK) -pthread -o $@ $^ -lm

# localedef complains of the categories that are missing, and writes the one that is there.
$(BUILD)/locales/comma:
	@mkdir -p $@
	@printf '<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n' >$@.map
	@printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n' | \
	    localedef -c -f ./$@.map ./$@ 2>/dev/null || true

# Every suite under AddressSanitizer and UBSan, and the threads under ThreadSanitizer.
test-sanitized: export LSAN_OPTIONS = print_suppressions=0:suppressions="$(CURDIR)/tests/robustness/foreign-leaks.txt"
# LeakSanitizer would take what an unloaded Vulkan driver keeps in its globals for a leak.
test-sanitized: export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING = 1
## test-sanitized: every suite under AddressSanitizer and UBSan
test-sanitized:
	+SANITIZED=1 $(MAKE) BUILD=$(BUILD)/sanitized STATIC= CFLAGS="-O1 -g $(WERROR) $(SANITIZERS)" test

test-threads:
	+$(MAKE) BUILD=$(BUILD)/threads CC=clang CFLAGS="-O1 -g $(WERROR) -fsanitize=thread" test-faults

## coverage: the share of the lines that `make test` runs
coverage:
	rm -f $$(find $(BUILD)/coverage -name '*.gcda' 2>/dev/null)
	+$(MAKE) BUILD=$(BUILD)/coverage CC=gcc STATIC= CFLAGS="-O0 $(WERROR) --coverage -DGLSLCC_ASSERTIONS" \
	    LDFLAGS=-Wl,--exclude-libs,libgcov.a test
	@tools/coverage $(BUILD)/coverage
