// Pagefind, with the guides above the specification, and results that finish loading in the order of their rank.
import * as engine from "./engine.js";

const RULE = /^[A-Z]{3}-\d+$/;

export const { init, preload } = engine;

export function options(given) {
  return engine.options({ ...given, basePath: new URL(".", import.meta.url).href });
}

async function guidesFirst(query) {
  const all = await engine.search(query);
  const spec = await engine.search(query, { filters: { part: "spec" } });
  const inSpec = new Set(spec.results.map((result) => result.id));
  return { ...all, results: all.results.toSorted((a, b) => inSpec.has(a.id) - inSpec.has(b.id)) };
}

/** The page that states a rule opens at that rule. */
function atRule(page, rule) {
  if (!page.anchors.some((anchor) => anchor.id === rule)) return page;
  const url = `${page.url}#${rule}`;
  return { ...page, url, sub_results: [{ title: rule, url, excerpt: page.excerpt }] };
}

export async function search(query) {
  const rule = query.trim().toUpperCase();
  const found = await (RULE.test(rule) ? engine.search(query) : guidesFirst(query));
  let previous;
  const results = found.results.map((result) => ({
    ...result,
    data() {
      const loading = result.data().then((page) => atRule(page, rule));
      previous = Promise.allSettled([previous, loading]).then(() => loading);
      return previous;
    },
  }));
  return { ...found, results };
}
