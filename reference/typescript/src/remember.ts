/** A pure function that keeps its latest result, and gives it again for the same arguments. */
export function rememberLast<Given extends (string | number)[], Result>(
  compute: (...given: Given) => Result,
): (...given: Given) => Result {
  let last: { key: string; result: Result } | undefined;
  return (...given) => {
    const key = JSON.stringify(given);
    if (last?.key !== key) last = { key, result: compute(...given) };
    return last.result;
  };
}
