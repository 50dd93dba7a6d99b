// An organiser with a phone, on draw.html.
import { Reader } from "./reader.mjs";

export class Maker extends Reader {
  /** Loads the page and fills these fields. A time in `at` is in milliseconds. */
  async start({ at, ...fields }) {
    await this.page.evaluate(() => sessionStorage.clear());
    await this.load();
    if (at !== undefined) {
      const offset = await this.page.evaluate((time) => new Date(time).getTimezoneOffset(), at);
      Object.assign(fields, { when: "at", at: new Date(at - offset * 60_000).toISOString().slice(0, 19) });
    }
    for (const [id, text] of Object.entries(fields)) await this.fill(id, text);
    await this.page.$eval("#form", (form) => form.dispatchEvent(new Event("change")));
  }

  /** Ticks the box with this label. */
  async tick(label) {
    await (await this.page.waitForSelector(`xpath///label[.="${label}"]/input`)).click();
  }

  async review() {
    await this.tap("Review the draw");
    return this.text("#review, #stop");
  }

  /** Makes the draw that is under review, and gives its post. */
  async make(label = "Make the draw") {
    await this.tap(label);
    return this.value("#post");
  }

  async value(selector) {
    return this.until((wanted) => document.querySelector(wanted)?.value, selector);
  }

  /** The name and text of the file that this button saves. */
  async saved(label) {
    await this.page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        window.savedBlob = blob;
        return "";
      };
      HTMLAnchorElement.prototype.click = function () {
        window.savedName = this.download;
      };
    });
    await this.tap(label);
    return this.page.evaluate(async () => ({ name: window.savedName, text: await window.savedBlob.text() }));
  }
}
