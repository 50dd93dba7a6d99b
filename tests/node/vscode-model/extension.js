// Plays the model in VS Code's chat. It adds each prompt and each tool result to model.jsonl in the workspace.
const { appendFileSync } = require("node:fs");
const { join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

const PICK = {
  draw_spec: { operation: "choose", params: { items: ["Ann", "Bob", "Cy"] } },
  description: "Who reviews the release",
};
const MODEL = {
  id: "scripted",
  name: "Scripted",
  family: "scripted",
  version: "1",
  maxInputTokens: 100_000,
  maxOutputTokens: 100_000,
  isDefault: true,
  isUserSelectable: true,
  capabilities: { toolCalling: true },
};

function record(entry) {
  appendFileSync(join(vscode.workspace.workspaceFolders[0].uri.fsPath, "model.jsonl"), `${JSON.stringify(entry)}\n`);
}

async function callTool(name, input, { toolInvocationToken }) {
  const find = () => vscode.lm.tools.find((tool) => tool.name === `mcp_entropy_${name}`);
  while (!find()) {
    await vscode.commands.executeCommand("workbench.mcp.startServer", "*");
    await sleep(500);
  }
  const { content } = await vscode.lm.invokeTool(find().name, { input, toolInvocationToken });
  const text = content.map(({ value }) => (typeof value === "string" ? value : "")).join("");
  record({ tool: name, text });
  return JSON.parse(text);
}

async function answer(request, _context, stream) {
  record({ prompt: request.prompt });
  const id = request.prompt.match(/commitment_id ([0-9a-f]{64})/)?.[1];
  if (request.prompt.startsWith("Pick")) {
    await callTool("ask_to_draw", PICK, request);
    stream.markdown("Please tap Draw.");
  } else if (id) {
    const { outcome } = await callTool("commitment", { operation: "reveal", commitment_id: id, quiet: true }, request);
    stream.markdown(`The reviewer is ${outcome.items[0]}.`);
  } else {
    stream.markdown(`${"This line fills the chat.\n\n".repeat(40)}That was ${request.prompt}.`);
  }
}

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("scripted", {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
  vscode.chat.createChatParticipant("scripted.agent", answer);
  vscode.lm.selectChatModels({ vendor: "scripted" }).then(async () => {
    await vscode.commands.executeCommand("workbench.action.chat.open");
    vscode.window.setStatusBarMessage("The model is ready");
  });
};
