# The manual's list of extensions is made from the compiler's own table.
SUITES += test-docs

.PHONY: docs test-docs
## docs: rewrites docs/extensions.md
docs: $(BUILD)/extensions.md
	cp $< docs/extensions.md

test-docs: $(BUILD)/extensions.md
	@tests/run docs $(BUILD) tests/docs.sh

$(BUILD)/extensions.md: $(BUILD)/glslcc tools/docs.mk
	@printf '# Extensions\n\nThis is the list that `glslcc --list-extensions` prints. Each has a predefined macro in the versions that can enable it.\nA few have no form in SPIR-V, and can only be [checked](checking.md).\n' >$@
	@$< --list-extensions | awk -F_ '$$2 != author { printf "\n## %s\n\n", author = $$2 } { print "- `" $$0 "`" }' >>$@
