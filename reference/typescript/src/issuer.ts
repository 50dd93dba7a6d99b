// The issuing code of draw.html as a program, so that another implementation can verify what it makes.
import { encodePublicDraw } from "./codes/encode.ts";
import { attempt, EntropyError } from "./errors.ts";
import { issuePublicDraw } from "./issue.ts";
import { serveLines } from "./serve-lines.ts";

await serveLines((line) => {
  const result = attempt(() => {
    const commitment = issuePublicDraw(JSON.parse(line));
    return { commitment, code: encodePublicDraw(commitment) };
  });
  return result instanceof EntropyError ? { error: { code: result.code, message: result.message } } : result;
});
