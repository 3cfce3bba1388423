.PHONY: test-vscode
## test-vscode: the packed extension in VS Code, in a headless Chromium. It leaves screenshots in build/vscode/screenshots
test-vscode: vsix $(GLSLCC)
	@found=$$(tools/dependencies code-server) && CODE_SERVER="$$found" VSIX=$(abspath $(VSIX)) \
	    tests/run vscode $(BUILD) tests/vscode/vscode.sh
