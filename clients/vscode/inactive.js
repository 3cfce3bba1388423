// Dims the lines that an #if skips, and leaves them their colours. The notification is clangd's.
import * as vscode from "vscode";

/** @typedef {{textDocument: {uri: string}, regions: import("vscode-languageclient").Range[]}} Notification */

export class InactiveRegions {
  #style = vscode.window.createTextEditorDecorationType({ isWholeLine: true, opacity: "0.45" });
  /** @type {WeakMap<vscode.TextDocument, vscode.Range[]>} */
  #ranges = new WeakMap();
  #listener = vscode.window.onDidChangeVisibleTextEditors(() => this.#paint());

  /** @param {import("vscode-languageclient/node").LanguageClient} client */
  listenTo(client) {
    client.registerFeature({
      fillClientCapabilities(capabilities) {
        Object.assign(capabilities.textDocument ??= {}, { inactiveRegionsCapabilities: { inactiveRegions: true } });
      },
      initialize() {},
      clear() {},
      getState: () => ({ kind: "static" }),
    });
    client.onNotification("textDocument/inactiveRegions", (/** @type {Notification} */ { textDocument, regions }) => {
      const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === textDocument.uri);
      if (document) this.#ranges.set(document, regions.map((range) => client.protocol2CodeConverter.asRange(range)));
      this.#paint();
    });
  }

  #paint() {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.#style, this.#ranges.get(editor.document) ?? []);
  }

  dispose() {
    this.#style.dispose();
    this.#listener.dispose();
  }
}
