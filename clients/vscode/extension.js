// The extension for VS Code: it starts glslcc-lsp at the first shader, and adds what the protocol has no standard way to show.
import { isAbsolute, resolve } from "node:path";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { InactiveRegions } from "./inactive.js";
import { Variants } from "./variants.js";

/**
 * The suffixes .fs and .cs belong to F# and C#, so such a file counts as a shader only if its text shows it.
 * @type {Record<string, RegExp | undefined>}
 */
const signsOfGlsl = {
  csharp: /^[ \t]*#[ \t]*version[ \t]+\d{3}\b/m,
  fsharp: /^[ \t]*(#[ \t]*version[ \t]+\d{3}\b|void\s+main\w*\s*\(\s*(void|out|\)))/m,
};

/** @type {LanguageClient | undefined} */
let client;

/**
 * A path in a setting starts from the first workspace folder.
 * @param {string} path
 */
function resolveSetting(path) {
  return isAbsolute(path) ? path : resolve(vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? "", path);
}

/**
 * The server runs in the extension's folder, since Windows would look for clang-format in the current one.
 * @param {vscode.ExtensionContext} context
 * @returns {import("vscode-languageclient/node").Executable}
 */
function chooseServer(context) {
  const settings = vscode.workspace.getConfiguration("glslcc");
  const path = settings.get("serverPath", ""), folder = settings.get("compileCommandsDir", "");
  const packed = context.asAbsolutePath(process.platform === "win32" ? "server/glslcc-lsp.exe" : "server/glslcc-lsp");
  return {
    command: /[/\\]/.test(path) ? resolveSetting(path) : path || packed,
    args: folder ? [`--compile-commands-dir=${resolveSetting(folder)}`] : [],
    options: { cwd: context.extensionPath },
  };
}

export async function deactivate() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const output = vscode.window.createOutputChannel("glslcc");
  const regions = new InactiveRegions(), variants = new Variants(context.workspaceState, () => client);

  function start() {
    client = new LanguageClient("glslcc", "glslcc", chooseServer(context), {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "glsl" })),
      outputChannel: output,
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          next(uri, diagnostics);
          variants.refreshSoon();
        },
      },
    });
    regions.listenTo(client);
    client.onDidChangeState(({ newState }) => newState === State.Stopped && variants.serverStopped());
    client.start().catch(() => {}); // the client has told the user why
  }

  async function restart() {
    await deactivate();
    start();
  }

  /** Whoever sets such a file's language back keeps that choice. @type {Set<string>} */
  const adopted = new Set();
  /** @param {vscode.TextDocument} document */
  function welcome(document) {
    if (document.languageId === "glsl" && !client) start();
    if (adopted.has(document.uri.toString()) || !signsOfGlsl[document.languageId]?.test(document.getText())) return;
    adopted.add(document.uri.toString());
    vscode.languages.setTextDocumentLanguage(document, "glsl");
  }

  /** A change of language also closes a document, but leaves it in the list. @param {vscode.TextDocument} document */
  function forget(document) {
    if (document.isClosed) adopted.delete(document.uri.toString());
  }

  context.subscriptions.push(
    output, regions, variants,
    vscode.commands.registerCommand("glslcc.restart", restart),
    vscode.commands.registerCommand("glslcc.selectVariant", () => variants.pick()),
    vscode.workspace.onDidOpenTextDocument(welcome),
    vscode.workspace.onDidCloseTextDocument(forget),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (client && ["serverPath", "compileCommandsDir"].some((name) => change.affectsConfiguration(`glslcc.${name}`))) restart();
    }),
  );
  vscode.workspace.textDocuments.forEach(welcome);
}
