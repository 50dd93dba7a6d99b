/** The style sheet shows and hides the fixed parts of the page by this. */
export function setState(state: "empty" | "busy" | "shown"): void {
  document.body.dataset.state = state;
}
