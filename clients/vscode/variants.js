// Shows in the status bar the rules and flags by which the shader is checked, and lets the user choose another of its variants:
// another command of the build, or for a header another shader that includes it.
import { basename } from "node:path";
import * as vscode from "vscode";

/** @typedef {import("vscode-languageclient/node").LanguageClient} LanguageClient */
/** @typedef {{label: string, rules: string, stage: string, flags: string[], origin: string, shader: string}} Variant */
/** @typedef {{current: number, variants: Variant[]}} Listing */

/** In milliseconds: asking costs the server a compile, so it waits for a pause in typing. */
const delay = 200;

/** @param {Variant} variant */
function describeOrigin({ origin }) {
  return origin === "guessed" ? "Guessed from the text and the name" : `From ${vscode.workspace.asRelativePath(origin)}`;
}

/**
 * Labels may spell icons, as in $(gear), and a flag must not.
 * @param {string} text
 */
function withoutIcons(text) {
  return text.replaceAll("$(", "\\$(");
}

/**
 * What identifies a variant from one session to the next. Its index and its label do not.
 * @param {Variant} variant
 */
function keyOf({ shader, rules, stage, flags }) {
  return JSON.stringify([shader, rules, stage, flags]);
}

export class Variants {
  #item = vscode.window.createStatusBarItem("variant", vscode.StatusBarAlignment.Right, 100);
  #listener = vscode.window.onDidChangeActiveTextEditor(() => this.refreshSoon());
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  /** The documents whose choice the server has been told. @type {WeakSet<vscode.TextDocument>} */
  #restored = new WeakSet();
  #choices;
  #getClient;

  /**
   * @param {vscode.Memento} choices By URI, the key of the variant that the user chose. The server forgets it when the file closes.
   * @param {() => LanguageClient | undefined} getClient
   */
  constructor(choices, getClient) {
    this.#choices = choices;
    this.#getClient = getClient;
    this.#item.name = "GLSL Variant";
    this.#item.command = "glslcc.selectVariant";
  }

  /**
   * The answer is undefined if the server is not running, or does not have the document.
   * @template Answer
   * @param {string} method
   * @param {vscode.TextDocument | undefined} document
   * @param {object} parameters
   * @returns {Promise<Answer | undefined>}
   */
  async #ask(method, document, parameters = {}) {
    const client = this.#getClient();
    if (document?.languageId !== "glsl" || !client?.isRunning()) return undefined;
    return client.sendRequest(`glslcc/${method}`, { textDocument: { uri: `${document.uri}` }, ...parameters }).catch(() => undefined);
  }

  /**
   * @param {vscode.TextDocument | undefined} document
   * @returns {Promise<Listing | undefined>}
   */
  #list(document) {
    return this.#ask("variants", document);
  }

  serverStopped() {
    this.#restored = new WeakSet();
    this.#item.hide();
  }

  refreshSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), delay);
  }

  /** @param {vscode.TextDocument} document */
  async #restoreChoice(document) {
    const choice = this.#choices.get(`${document.uri}`);
    const listing = choice && !this.#restored.has(document) ? await this.#list(document) : undefined;
    if (!listing) return;
    this.#restored.add(document);
    const index = listing.variants.map(keyOf).findIndex((key) => key === choice);
    if (index >= 0) await this.#ask("selectVariant", document, { index });
  }

  async #refresh() {
    const document = vscode.window.activeTextEditor?.document;
    if (document) await this.#restoreChoice(document);
    /** @type {Variant | undefined} */
    const variant = await this.#ask("currentVariant", document);
    if (document !== vscode.window.activeTextEditor?.document) return;
    if (!variant) return this.#item.hide();
    const isIncluded = vscode.Uri.parse(variant.shader).fsPath !== document?.uri.fsPath && document?.uri.scheme === "file";
    const context = isIncluded ? ` in ${withoutIcons(basename(vscode.Uri.parse(variant.shader).fsPath))}` : "";
    this.#item.text = `$(settings) ${variant.rules} · ${variant.stage}${context}`;
    this.#item.tooltip = [variant.flags.join(" "), describeOrigin(variant), "Click to choose another variant"].join("\n").trim();
    this.#item.show();
  }

  async pick() {
    const document = vscode.window.activeTextEditor?.document, listing = await this.#list(document);
    if (!document || !listing) return void vscode.window.showInformationMessage("The language server has no shader in this editor.");
    const choose = async (/** @type {number | null} */ index) => {
      this.#restored.add(document);
      await this.#choices.update(`${document.uri}`, index === null ? undefined : keyOf(listing.variants[index]));
      await this.#ask("selectVariant", document, { index });
    };
    /** @type {(vscode.QuickPickItem & {act: () => unknown})[]} */
    const items = listing.variants.map((variant, index) => ({
      label: `$(${index === listing.current ? "check" : "blank"}) ${withoutIcons(variant.label)}`,
      description: withoutIcons(describeOrigin(variant)),
      detail: withoutIcons(variant.flags.join(" ")),
      act: () => choose(index),
    }));
    if (this.#choices.get(`${document.uri}`)) items.push({ label: "$(discard) Choose automatically", act: () => choose(null) });
    const origin = listing.variants[listing.current]?.origin ?? "guessed";
    if (origin !== "guessed") {
      const label = `$(go-to-file) Open ${withoutIcons(vscode.workspace.asRelativePath(origin))}`;
      items.push({ label, act: () => vscode.window.showTextDocument(vscode.Uri.file(origin)) });
    }
    await (await vscode.window.showQuickPick(items, { placeHolder: "Check this file as", matchOnDetail: true }))?.act();
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#item.dispose();
    this.#listener.dispose();
  }
}
