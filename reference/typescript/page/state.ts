/** The style sheet shows and hides the permanent parts of the page by this. */
export function setState(state: "empty" | "busy" | "shown"): void {
  document.body.dataset.state = state;
}
