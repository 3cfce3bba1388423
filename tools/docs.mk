# The manual's list of extensions is made from the compiler's own table.
SUITES += test-docs

.PHONY: docs test-docs
docs: $(BUILD)/extensions.md
	cp $< docs/extensions.md

test-docs: $(BUILD)/extensions.md
	@if diff -u docs/extensions.md $<; then echo "docs: 1 passed, 0 failed"; \
	else echo "FAIL docs/extensions.md: run 'make docs'"; echo "docs: 0 passed, 1 failed"; exit 1; fi

$(BUILD)/extensions.md: $(BUILD)/glslcc tools/docs.mk
	@printf '# Extensions\n\nThis is the list that `glslcc --list-extensions` prints. Each has a predefined macro in the versions that can enable it.\n' >$@
	@$< --list-extensions | awk -F_ '$$2 != author { printf "\n## %s\n\n", author = $$2 } { print "- `" $$0 "`" }' >>$@
