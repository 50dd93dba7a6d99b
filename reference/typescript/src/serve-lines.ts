/** Writes one line of JSON for each line of standard input. Lines end at LF alone, since U+2028 may stand in a string. */
export async function serveLines(answer: (line: string) => object): Promise<void> {
  const reply = (line: string) => process.stdout.write(`${JSON.stringify(answer(line))}\n`);
  let pending = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const [first, ...rest] = (chunk as string).split("\n");
    pending += first;
    for (const next of rest) {
      reply(pending);
      pending = next;
    }
  }
  if (pending.trim() !== "") reply(pending);
}
